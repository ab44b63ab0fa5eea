import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * Gives an element the keys whenever the page has them and no control does, so that a viewer can be
 * used as soon as it is opened. Returns whether the element has them.
 */
export function useDefaultFocus(find: () => Element | null | undefined): boolean {
  const [hasKeys, setHasKeys] = useState(false);
  useLayoutEffect(() => {
    function update(): void {
      const element = find();
      const isUnclaimed = document.hasFocus() && document.activeElement === document.body;
      if (isUnclaimed && element instanceof HTMLElement) {
        element.focus({ preventScroll: true });
      }
      setHasKeys(document.hasFocus() && document.activeElement === element);
    }
    const listening = new AbortController();
    for (const event of ['focus', 'blur']) {
      // While the event is under way, the focus is on neither the old element nor the new.
      const options = { signal: listening.signal, capture: true };
      window.addEventListener(event, () => setTimeout(update), options);
    }
    update();
    return () => listening.abort();
  }, []);
  return hasKeys;
}
