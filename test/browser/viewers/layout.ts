/** Where viewers open. Each test begins with an empty window. */
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { play, show, stop } from '../viewers-support';
import { soon } from './expect';

export function testLayout(editorOf) {
  let editor;
  const groups = () => editor.page.locator('.editor-group-container');
  const groupOf = (title) =>
    groups()
      .filter({ has: editor.page.locator('.tab', { hasText: title }) })
      .boundingBox();

  beforeAll(() => {
    editor = editorOf();
  });
  beforeEach(async () => {
    await stop(editor);
    await editor.command('View: Close All Editor Groups');
    await soon(() => groups().count()).toBe(1);
  });

  async function expectBelowScreen(title) {
    const [screen, viewer] = [await groupOf('Screen'), await groupOf(title)];
    expect(viewer).toMatchObject({ x: screen.x, y: screen.y + screen.height, width: screen.width });
  }

  test('the first viewer opens below the screen, and the next beside its tab', async () => {
    await play(editor, 'nes/main.asm');
    const source = await groupOf('main.asm');
    await show(editor, 'Tiles');
    await show(editor, 'Palette');
    await expectBelowScreen('Tiles');
    expect(await groupOf('Palette')).toEqual(await groupOf('Tiles'));
    expect(await groupOf('main.asm')).toEqual(source);
  });

  test('the screen opens above a viewer that came first', async () => {
    await editor.open('nes/main.asm');
    await show(editor, 'Tiles');
    const source = await groupOf('main.asm');
    await play(editor, 'nes/main.asm');
    await expectBelowScreen('Tiles');
    expect(await groupOf('main.asm')).toEqual(source);
  });

  test('groups that the user has made are filled, and not divided', async () => {
    const boxes = async () => Promise.all((await groups().all()).map((each) => each.boundingBox()));
    await editor.open('nes/main.asm');
    await editor.command('View: Three Columns Editor Layout');
    await soon(() => groups().count()).toBe(3);
    const made = await boxes();
    await play(editor, 'nes/main.asm');
    await show(editor, 'Tiles');
    expect(await boxes()).toEqual(made);
  });
}
