/** Failed builds whose reports have text that looks like one more error. */
export const projectOf = (source) => ({
  'vblank.json': '{ "dialect": "asm6", "sources": ["main.asm"] }',
  'main.asm': source,
});

const inMacro = (body) => ` org $8000\n macro fail\n ${body}\n endm\n fail\n`;

export const misleadingFailures = [
  {
    name: '": error: " in a path',
    folder: 'odd: error: name',
    source: inMacro('jsr Nowhere'),
    summary: "The build failed with 1 error: main.asm:3:6: 'Nowhere' is not defined",
    line: 3,
  },
  {
    name: 'a heading in a message',
    folder: 'game',
    source: inMacro('error "a/b.asm:1:2: error: no"'),
    summary: 'The build failed with 1 error: main.asm:3:2: a/b.asm:1:2: error: no',
    line: 3,
  },
];
