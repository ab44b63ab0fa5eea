import { createVSIX } from '@vscode/vsce';

/** Packs what is in `dist/` now. With no path, the file gets its usual name in the repository. */
export async function packageExtension(packagePath?: string): Promise<void> {
  await createVSIX({
    packagePath,
    // Everything is bundled already.
    dependencies: false,
    readmePath: 'dist/extension-page.md',
    // There is no public address.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
