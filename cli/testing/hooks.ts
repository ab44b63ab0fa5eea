/** Module hooks for a game's tests, whose folder has no `node_modules` and no `package.json`. */
import type { ResolveHook } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const library = pathToFileURL(join(__dirname, 'library.js')).href;
  return nextResolve(specifier === 'vblank' ? library : specifier, context);
};
