import { mountViewer } from '../frame/mount';
import { Palette } from '../graphics/palette';

mountViewer('palette', 'see its colours here', Palette);
