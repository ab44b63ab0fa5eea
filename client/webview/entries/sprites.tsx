import { mountViewer } from '../frame/mount';
import { Sprites } from '../graphics/sprites';

mountViewer('sprites', 'see its sprites here', Sprites);
