import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/**
 * A button vanishes once it has answered, which would drop a keyboard user at the top of the page. This moves them
 * on to the next answer instead. It never takes focus that the customer has put somewhere, nor any on page load.
 */
export function useKeptFocus(frame: RefObject<HTMLElement | null>, waiting: boolean): void {
  const hadFocus = useRef(false);
  useEffect(() => {
    frame.current?.addEventListener("focusin", () => {
      hadFocus.current = true;
    });
  }, []);
  useEffect(() => {
    if (waiting || !hadFocus.current || !frame.current) return;
    const focused = (frame.current.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
    const lost = focused ? focused.offsetParent === null : document.activeElement === document.body;
    if (!lost) return;
    const next = ["[data-trouble] button", "[data-question] .box > :first-child", "[data-question] fieldset", ".thread"]
      .map((selector) => frame.current?.querySelector<HTMLElement>(selector))
      .find(Boolean);
    next?.focus({ preventScroll: true });
  });
}
