import { useLayoutEffect } from "preact/hooks";

type Bindings = Record<string, (() => void) | false | undefined>;

/** Binds plain keys, except while the user types or a dialog is open. Holding a key repeats only those in `repeating`. */
export function useHotkeys(bindings: Bindings, repeating: readonly string[] = []): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const action = bindings[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("dialog[open], :is(input:not([type=checkbox]), textarea, select):focus")) return;
      event.preventDefault();
      if (!event.repeat || repeating.includes(event.key)) action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
