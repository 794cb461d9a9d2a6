export interface Ref<T> {
  current: T;
}

/** One drawing of a whole tree. */
export interface Pass {
  readonly redraw: () => void;
  readonly effects: (() => void)[];
}

let pass: Pass;
let slots: Ref<unknown>[];
let index = 0;

/** Points the hooks at the component that is about to be called. */
export function enter(now: Pass, own: Ref<unknown>[]): void {
  pass = now;
  slots = own;
  index = 0;
}

export function useRef<T>(initial: T): Ref<T> {
  slots[index] ??= { current: initial };
  return slots[index++] as Ref<T>;
}

export function useState<T>(initial: T): [T, (value: T) => void] {
  const slot = useRef(initial);
  const { redraw } = pass;
  const set = (value: T) => {
    if (value !== slot.current) redraw();
    slot.current = value;
  };
  return [slot.current, set];
}

/** Runs once the page is patched and before it is painted: every time, or when one of `inputs` has changed. */
export function useEffect(effect: () => void, inputs?: readonly unknown[]): void {
  const last = useRef<typeof inputs>(undefined);
  if (!last.current || inputs?.some((input, at) => input !== last.current?.[at])) pass.effects.push(effect);
  last.current = inputs;
}
