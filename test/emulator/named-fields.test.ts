import { expect, test } from 'vitest';
import { loadNamedFields, namedFieldsOf } from '../../emulator/named-fields';
import { idleConsole, out } from './sms/console';

/** A part whose state is its own properties. */
function part(fields) {
  const transferState = (state) => {
    for (const [name, value] of Object.entries(fields)) {
      if (ArrayBuffer.isView(value)) {
        state.array(name, value);
      } else {
        fields[name] = state[typeof value === 'boolean' ? 'boolean' : 'float'](name, value);
      }
    }
  };
  return { fields, transferState };
}

test('a state outlives fields that come, go and change their length', () => {
  const older = part({ kept: -0, lost: 5, grown: Uint8Array.of(1), shrunk: Uint16Array.of(1, 2) });
  const newer = part({
    gained: 9,
    gainedFlag: true,
    gainedArray: Uint8Array.of(9),
    shrunk: Uint16Array.of(9),
    grown: Uint8Array.of(9, 9),
    kept: 9,
  });
  loadNamedFields(newer, JSON.parse(JSON.stringify(namedFieldsOf(older)), reviveArrays));
  expect(newer.fields).toEqual({
    gained: 0,
    gainedFlag: false,
    gainedArray: Uint8Array.of(0),
    shrunk: Uint16Array.of(1),
    grown: Uint8Array.of(1, 0),
    kept: -0,
  });
});

test('a state that is refused for its last fields leaves even what no snapshot holds', () => {
  const printed = (text) => {
    const machine = idleConsole();
    out(machine, 0x3e, 0xaf);
    out(machine, 0xfd, ...Buffer.from(text));
    return machine;
  };
  const machine = printed('long '.repeat(2000));
  const { fields, arrays } = namedFieldsOf(printed('other'));
  const damaged = { fields: { ...fields, 'console.formatLength': 99 }, arrays };
  expect(() => loadNamedFields(machine, damaged)).toThrow('console.formatLength cannot be 99');
  expect(machine.consoleText).toBe('long '.repeat(2000));
});

function reviveArrays(key, value) {
  return key === 'arrays' ? Uint8Array.from(Object.values(value)) : value;
}
