import { type FileSystem, type FolderEntry, MemoryFileSystem } from './file-system';

/** What one build sees: converted images over the real files, with a note of all that it asks for. */
export class ProjectFiles implements FileSystem {
  readonly inputs = new Set<string>();
  readonly generated = new Map<string, Uint8Array>();
  private readonly generatedFiles = new MemoryFileSystem();
  // A build reads each file once, so that one changing meanwhile cannot make its passes disagree.
  private readonly contents = new Map<string, Uint8Array | undefined>();
  private readonly listings = new Map<string, readonly FolderEntry[] | undefined>();

  constructor(private readonly files: FileSystem) {}

  generate(path: string, bytes: Uint8Array): void {
    this.generated.set(path, bytes);
    this.generatedFiles.write(path, bytes);
    this.listings.clear();
  }

  read(path: string): Uint8Array | undefined {
    if (!this.generated.has(path) && !this.inputs.has(path)) {
      this.inputs.add(path);
      this.contents.set(path, this.files.read(path));
    }
    return this.generated.get(path) ?? this.contents.get(path);
  }

  list(folder: string): readonly FolderEntry[] | undefined {
    if (!this.listings.has(folder)) {
      const real = this.files.list(folder);
      const made = this.generatedFiles.list(folder);
      this.listings.set(folder, made ? [...made, ...(real ?? [])] : real);
    }
    return this.listings.get(folder);
  }
}
