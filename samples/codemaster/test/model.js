// The clue worked out another way than the game's, to check it against.

/** A symbol is found as often as both sides have it, and what is not exact is misplaced. */
export function score(code, guess) {
  const count = (symbols, symbol) => symbols.filter((other) => other === symbol).length;
  let found = 0;
  for (const symbol of new Set(code)) {
    found += Math.min(count(code, symbol), count(guess, symbol));
  }
  const exact = code.filter((symbol, place) => symbol === guess[place]).length;
  return { exact, misplaced: found - exact };
}

export function lights(code, guess) {
  const { exact, misplaced } = score(code, guess);
  return ('G'.repeat(exact) + 'Y'.repeat(misplaced)).padEnd(4, 'R');
}

export function letters(code, guess) {
  const { exact, misplaced } = score(code, guess);
  return 'P'.repeat(exact) + 'X'.repeat(misplaced);
}

/** Returns a function that gives whole numbers below a limit, the same ones on every run. */
export function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  };
}
