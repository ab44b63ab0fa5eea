import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAnswers } from '../frame/hooks';
import type { Input } from './input';

/** VS Code may focus the source once more just after it has shown a stop. */
const AFTERMATH_MILLISECONDS = 200;

/**
 * Gives the stage the keyboard whenever the page gets it, and takes it back when VS Code moves it
 * to the source at a stop. Returns whether the keys reach the game.
 */
export function useKeyboardFocus(input: Input): boolean {
  const [hasKeyboard, setHasKeyboard] = useState(false);
  const guard = useRef<{ stops: number; element?: HTMLElement }>({ stops: 0 });

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const update = (): void => {
      if (document.hasFocus() && document.activeElement === document.body) {
        stage()?.focus();
      }
      setHasKeyboard(document.hasFocus() && document.activeElement === stage());
    };
    const takeBack = (): void => {
      if (guard.current.element && !document.hasFocus()) {
        window.focus();
        guard.current.element.focus();
      }
      update();
    };
    window.addEventListener('focus', () => setTimeout(update), { signal, capture: true });
    window.addEventListener('blur', () => setTimeout(takeBack), { signal, capture: true });
    update();
    return () => listening.abort();
  }, []);

  useAnswers({
    async prepareForStop() {
      guard.current.stops++;
      if (document.hasFocus()) {
        guard.current.element = document.activeElement as HTMLElement;
      }
      await (guard.current.element && input.quiet());
      return guard.current.element !== undefined;
    },
    async stopShown() {
      await new Promise((resolve) => setTimeout(resolve, AFTERMATH_MILLISECONDS));
      if (--guard.current.stops <= 0) {
        guard.current = { stops: 0 };
      }
    },
  });
  return hasKeyboard;
}

function stage(): HTMLElement | null {
  return document.querySelector('.stage');
}
