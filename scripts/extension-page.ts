/** The page that VS Code shows for the installed extension. It can load no local link or image. */
import { readFileSync } from 'node:fs';

const README_SECTIONS = ['What you get', 'Limits'];

export function extensionPage(): string {
  const sections = readFileSync('README.md', 'utf8').split(/^(?=## )/m);
  const shared = README_SECTIONS.map((title) => {
    const section = sections.find((text) => text.startsWith(`## ${title}`));
    if (section === undefined) {
      throw new Error(`README.md has no section "${title}", which the extension's page shows`);
    }
    return section.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1');
  });
  const parts = [readFileSync('media/extension-page.md', 'utf8'), ...shared];
  return `${parts.map((part) => part.trim()).join('\n\n')}\n`;
}
