/** Retakes the manual's pictures, in code-server, from the samples. Run `npm run build` first. */
import { takeViewerPictures } from './viewers.mjs';

await takeViewerPictures();
