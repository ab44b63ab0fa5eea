/** Small inputs, with what z88dk-z80asm 2.4 makes of them. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'pathe';
import { expect, test } from 'vitest';
import { link } from './helpers';

const cases = readFileSync('test/assembler/z80asm/cases.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function run({ files, entry, link: others = [], defines = [] }) {
  const contents = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? content : Buffer.from(content.base64, 'base64'),
  ]);
  const values = defines
    .map((text) => text.split('='))
    .map(([name, value = 1]) => [name, Number(value)]);
  return link(Object.fromEntries(contents), {
    modules: [entry, ...others.map((name) => join(dirname(entry), name))],
    defines: Object.fromEntries(values),
  });
}

test.each(cases.filter((each) => each.expect.error))('$name is refused', (each) => {
  const { file, line } = each.expect.error;
  expect(run(each).errors[0]).toBe(`${file}:${line}`);
});

test.each(cases.filter((each) => !each.expect.error))('$name', (each) => {
  const { hex, sha256, extra = {}, warnings = [] } = each.expect;
  const result = run(each);
  expect(result.errors, result.messages.join('\n')).toEqual([]);
  const digest = createHash('sha256').update(Buffer.from(result.hex, 'hex')).digest('hex');
  expect(hex === undefined ? digest : result.hex).toBe(hex ?? sha256);
  const named = Object.entries(result.extra).map(([section, bytes]) => [
    `out_${section}.bin`,
    bytes,
  ]);
  expect(Object.fromEntries(named)).toEqual(extra);
  const lines = warnings.map(({ file, line }) => `${file}:${line}`);
  expect(result.warnings).toEqual(expect.arrayContaining(lines));
});
