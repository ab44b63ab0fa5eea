import { mountViewer } from '../frame/mount';
import { Tiles } from '../graphics/tiles';

mountViewer('tiles', 'see its tiles here', Tiles);
