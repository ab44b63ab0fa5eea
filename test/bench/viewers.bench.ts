/**
 * Frames shown per second, and the delay from a key to the picture, in code-server: with the screen
 * alone, with every viewer visible, and with every viewer on an overloaded machine.
 *
 * The game scrolls, so that every frame is a new picture. Playwright slows a page's WebSocket by
 * listening to it, so it is disconnected while the page measures itself. Run `npm run build` first.
 */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { findCodeServer, startCodeServer } from '../../scripts/vscode/code-server';
import { findChromium } from '../../scripts/vscode/programs';
import { goTo, play, roomySettings, show } from '../browser/viewers-support';
import { testCards } from '../client/games';
import { Editor, PATIENCE } from '../support/code-server';
import { writeFiles } from '../support/files';

const SECONDS = 10;
const SETTLING_SECONDS = 2;
const BUSY_PROCESSES = 2 * availableParallelism();

const card = testCards.find(({ console }) => process.argv.includes(console)) ?? testCards[0];

/** Runs in the screen's page. The X key turns the backdrop yellow; its release, black again. */
function measureInPage({ settling, duration }) {
  const stage = document.querySelector('.stage');
  const context = stage.querySelector('canvas').getContext('2d');
  const result = { frames: 0, delays: [] };
  let isDown = false;
  let sentAt;
  let timer;
  function send(down) {
    isDown = down;
    sentAt = performance.now();
    stage.dispatchEvent(
      new KeyboardEvent(down ? 'keydown' : 'keyup', { code: 'KeyX', bubbles: true }),
    );
  }
  function putImageData(image, ...rest) {
    CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...rest);
    result.frames++;
    const isYellow = image.data[(10 * image.width + 200) * 4] > 60;
    if (sentAt !== undefined && isYellow === isDown) {
      result.delays.push(performance.now() - sentAt);
      sentAt = undefined;
      // An uneven wait, so that keys fall all over the frame.
      timer = setTimeout(() => send(!isDown), 50 + ((result.delays.length * 7) % 17));
    }
  }
  window.measured = new Promise((resolve) => {
    setTimeout(() => {
      context.putImageData = putImageData;
      const start = performance.now();
      send(true);
      setTimeout(() => {
        delete context.putImageData;
        clearTimeout(timer);
        send(false);
        resolve({ ...result, seconds: (performance.now() - start) / 1000 });
      }, duration);
    }, settling);
  });
}

function startBrowser(profile) {
  const browser = spawn(findChromium(), [
    '--headless',
    '--no-sandbox',
    '--disable-gpu',
    '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--window-size=1920,1200',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    'about:blank',
  ]);
  process.on('exit', () => browser.kill());
  return new Promise((resolve, reject) => {
    browser.on('exit', () => reject(new Error('Chromium did not start.')));
    browser.stderr.on('data', (text) => {
      const address = /ws:\/\/\S+/.exec(String(text))?.[0];
      if (address) {
        resolve({ address, stop: () => browser.kill() && once(browser, 'close') });
      }
    });
  });
}

const home = realpathSync(mkdtempSync(join(tmpdir(), 'vblank-bench-')));
const folder = join(home, 'game');
const vsix = join(home, 'vblank.vsix');
writeFiles(folder, card.files);
execFileSync(process.execPath, ['--import', 'tsx', 'scripts/package.ts', vsix]);
const server = await startCodeServer(findCodeServer(), { home, vsix, settings: roomySettings });
const browser = await startBrowser(join(home, 'browser'));

async function withEditor(work) {
  const connection = await chromium.connectOverCDP(browser.address);
  const [page] = connection.contexts()[0].pages();
  page.setDefaultTimeout(PATIENCE);
  const result = await work(new Editor(page, folder, async () => {}));
  await connection.close();
  return result;
}

async function measure(busyProcesses = 0) {
  const times = { settling: SETTLING_SECONDS * 1000, duration: SECONDS * 1000 };
  await withEditor(async (editor) =>
    (await editor.viewer('screen')).evaluate(measureInPage, times),
  );
  const spin = `const end = Date.now() + ${times.settling + times.duration}; while (Date.now() < end);`;
  for (let count = 0; count < busyProcesses; count++) {
    spawn(process.execPath, ['-e', spin]);
  }
  await sleep(times.settling + times.duration + 500);
  return withEditor(async (editor) =>
    (await editor.viewer('screen')).evaluate(() => window.measured),
  );
}

function quantile(values, share) {
  return Math.round(
    values.toSorted((first, second) => first - second)[Math.floor(values.length * share)],
  );
}

try {
  console.log(
    `${card.console}, ${SECONDS} s each; load average ${loadavg()[0].toFixed(1)} at the start`,
  );
  await withEditor(async (editor) => {
    await editor.page.goto(`${server.url}?${new URLSearchParams({ folder })}`);
    await editor.page.locator('.explorer-folders-view').waitFor();
    await editor.command('View: Toggle Primary Side Bar Visibility');
    await play(editor, 'main.asm');
    await goTo(await show(editor, 'Memory'), 'speed');
    await editor.page.keyboard.type('01');
    await editor.command('View: Close Editor');
  });
  const alone = await measure();

  await withEditor(async (editor) => {
    await show(editor, 'Memory');
    for (const [index, title] of [
      'Tiles',
      'Tilemap',
      'Sprites',
      'Palette',
      'Events',
      'Profile',
    ].entries()) {
      await editor.command(`View: New Editor Group ${index === 3 ? 'to the Right' : 'Below'}`);
      await show(editor, title);
    }
    await editor.command('View: Reset Editor Group Sizes');
    await editor.screenshot('viewers-bench');
  });
  const runs = {
    'screen alone': alone,
    'every viewer': await measure(),
    [`every viewer, ${BUSY_PROCESSES} busy processes`]: await measure(BUSY_PROCESSES),
  };

  const rows = Object.entries(runs).map(([name, { frames, seconds, delays }]) => [
    name,
    {
      'frames/s': Number((frames / seconds).toFixed(1)),
      'of alone': Number((frames / seconds / (alone.frames / alone.seconds)).toFixed(2)),
      'delay ms': quantile(delays, 0.5),
      p95: quantile(delays, 0.95),
      'first half': quantile(delays.slice(0, delays.length >> 1), 0.5),
      'second half': quantile(delays.slice(delays.length >> 1), 0.5),
    },
  ]);
  console.table(Object.fromEntries(rows));
} finally {
  await browser.stop();
  server.stop();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
