import { mountViewer } from '../frame/mount';
import { Profile } from '../profile/profile';

mountViewer('profile', 'see where its time goes', Profile);
