import * as vscode from 'vscode';

/** Nothing from a project goes into the markup, and only the extension's own files may load. */
export function pageHtml(webview: vscode.Webview, folder: vscode.Uri, entry: string): string {
  const file = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const own = webview.cspSource;
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `script-src ${own}`,
    `style-src ${own}`,
    `font-src ${own}`,
  ].join('; ');
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${file(`${entry}.css`)}">
  </head>
  <body>
    <script src="${file(`${entry}.js`)}"></script>
  </body>
</html>`;
}
