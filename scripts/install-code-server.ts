/** Installs code-server for the browser tests, unless it is there already. */
import { findCodeServer, installCodeServer } from './vscode/code-server';

if (!findCodeServer() && !installCodeServer()) {
  console.error('code-server could not be installed: that needs micromamba, mamba or conda.');
  process.exitCode = 1;
}
