import { mountViewer } from '../frame/mount';
import { Tilemap } from '../graphics/tilemap';

mountViewer('tilemap', 'see its background here', Tilemap);
