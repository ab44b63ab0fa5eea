import { mountViewer } from '../frame/mount';
import { Screen } from '../screen/screen';

mountViewer('screen', 'play it here', Screen);
