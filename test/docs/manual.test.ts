import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

function anchorsOf(page) {
  const headings = readFileSync(page, 'utf8').match(/^#+ .*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .replace(/^#+ /, '')
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.each(pages)('every link in %s leads somewhere', (page) => {
  const prose = readFileSync(page, 'utf8').replace(/```[^]*?```|`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file === '' ? page : join(dirname(page), file);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the manual's contents name every page but the one for contributors", () => {
  const contents = readFileSync('docs/README.md', 'utf8');
  const names = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const missing = names.filter((name) => !contents.includes(`](${name})`));
  expect(missing.sort()).toEqual(['README.md', 'architecture.md']);
});

test("the walkthrough's pictures are there", () => {
  const pictures = contributes.walkthroughs.flatMap(({ steps }) =>
    steps.map(({ media }) => media.image),
  );
  expect(pictures.filter((path) => !existsSync(path))).toEqual([]);
});
