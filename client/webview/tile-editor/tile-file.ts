import { useRef, useState } from 'preact/hooks';
import type { PaletteProtocol } from '../../messages/graphics';
import { type ShownFile, spliceBetween, type TileFileCalls } from '../../messages/tile-file';
import { useAnswers } from '../frame/hooks';
import type { Host } from '../frame/host';

export type TileEditorHost = Host<PaletteProtocol, TileFileCalls>;

/** The page's copy of the document, which runs ahead of the editor's during a stroke. */
export interface TileFile extends ShownFile {
  /** Unlike `bytes`, this knows of changes that have come since the page was drawn. */
  latest(): Uint8Array;
  /** Shows other bytes at once. */
  change(bytes: Uint8Array): void;
  /** Makes the changes so far one step of Undo. */
  commit(label: string): void;
}

export function useTileFile(host: TileEditorHost): TileFile | undefined {
  const [shown, setShown] = useState<ShownFile>();
  const versions = useRef<{ committed: Uint8Array; latest: Uint8Array }>(null);
  useAnswers({
    showFile(file) {
      versions.current = { committed: file.bytes, latest: file.bytes };
      setShown(file);
    },
  });
  return (
    shown && {
      ...shown,
      latest: () => versions.current!.latest,
      change(bytes) {
        versions.current!.latest = bytes;
        setShown({ ...shown, bytes });
      },
      commit(label) {
        const { committed, latest } = versions.current!;
        const splice = spliceBetween(committed, latest);
        versions.current!.committed = latest;
        if (splice) {
          const replaced = committed.slice(splice.offset, splice.offset + splice.removed);
          void host.editor.edit(label, splice, replaced);
        }
      },
    }
  );
}
