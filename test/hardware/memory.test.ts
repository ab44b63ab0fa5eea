import { expect, test } from 'vitest';
import { FirstPlace, memoryOf, offsetOf } from '../../hardware/memory';

test.each(Object.entries(FirstPlace).filter(([, place]) => typeof place === 'number'))(
  'FirstPlace.%s is the first byte of that memory',
  (name, place) => {
    expect([memoryOf(place), offsetOf(place)]).toEqual([name.toLowerCase(), 0]);
  },
);
