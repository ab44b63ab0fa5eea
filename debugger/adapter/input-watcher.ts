import type { DebugHost } from './host';

const POLL_MILLISECONDS = 400;

/**
 * Notices when a build's inputs change on disk, whoever changes them. It polls, since a project has
 * few files and a file watcher loses them on network drives and whenever an editor saves by rename.
 */
export class InputWatcher {
  private stamps = new Map<string, string>();
  private readonly timer: NodeJS.Timeout;

  /** `poll` is called now and then, and should ask `hasChanged`. */
  constructor(
    private readonly host: DebugHost,
    poll: () => void,
  ) {
    this.timer = setInterval(poll, POLL_MILLISECONDS).unref();
  }

  /** A path that is watched already keeps its stamp, so that a save during a build is not missed. */
  watch(paths: Iterable<string>): void {
    const known = this.stamps;
    this.stamps = new Map(
      [...paths].map((path) => [path, known.get(path) ?? this.host.stamp(path)]),
    );
  }

  /** Since it was last asked. */
  hasChanged(): boolean {
    let hasChanged = false;
    for (const [path, old] of this.stamps) {
      const stamp = this.host.stamp(path);
      hasChanged ||= stamp !== old;
      this.stamps.set(path, stamp);
    }
    return hasChanged;
  }

  close(): void {
    clearInterval(this.timer);
  }
}
