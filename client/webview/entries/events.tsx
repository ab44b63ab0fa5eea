import { mountViewer } from '../frame/mount';
import { Events } from '../events/events';

mountViewer('events', 'see when it talks to the hardware', Events);
