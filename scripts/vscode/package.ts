import { createVSIX } from '@vscode/vsce';

/** Packs what is in `dist/` now. With no path, the file gets its usual name in the repository. */
export async function packageExtension(packagePath?: string): Promise<void> {
  await createVSIX({
    packagePath,
    // Everything is bundled already.
    dependencies: false,
    // There is no public address to point the README's links at.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
