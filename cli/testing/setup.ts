/** Loaded before each test file, to supply `vblank` to both `import` and `require`. */
import Module, { register } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

register(pathToFileURL(join(__dirname, 'test-hooks.js')));

const plainRequire = Reflect.get(Module.prototype, 'require');
Module.prototype.require = function (this: Module, name: string): unknown {
  return plainRequire.call(this, name === 'vblank' ? join(__dirname, 'library.js') : name);
};
