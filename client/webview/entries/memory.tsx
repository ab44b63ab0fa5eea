import { mountViewer } from '../frame/mount';
import { Memory } from '../memory/memory';

mountViewer('memory', 'see its memory here', Memory);
