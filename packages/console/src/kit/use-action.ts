import { useRef, useState } from "react";
import { toast } from "./toasts.tsx";
import { useProblemText } from "./use-problem-text.ts";

/** Runs a write, one at a time. A failure becomes a toast, or with `inline` (forms, dialogs) only `error`. */
export function useAction<A extends unknown[]>(action: (...args: A) => Promise<unknown>, { inline = false } = {}) {
  const problemText = useProblemText();
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });

  async function run(...args: A): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await action(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
      if (!inline) toast(problemText(error), "danger");
    } finally {
      running.current = false;
    }
  }
  return { ...state, run };
}
