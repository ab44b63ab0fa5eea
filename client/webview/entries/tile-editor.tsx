import type { PaletteProtocol } from '../../messages/graphics';
import type { TileFileCalls } from '../../messages/tile-file';
import { mountPage } from '../frame/mount';
import { TileEditor } from '../tile-editor/tile-editor';

mountPage<PaletteProtocol, TileFileCalls>('tile-editor', (host) => <TileEditor host={host} />);
