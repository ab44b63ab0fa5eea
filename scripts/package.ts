/** Writes the `.vsix`, to the path given or else to the repository's root. */
import { packageExtension } from './vscode/package';

void packageExtension(process.argv[2]);
