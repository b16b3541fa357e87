import type { RefObject, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../components/icon.tsx";

const COPIED_MS = 2000;

export type Copying = { state?: "copied" | "refused"; copy(): Promise<void> };

/** If the browser refuses to copy, the text in `shown` is selected, for the mentor to copy by hand. */
export function useCopy(text: string, shown: RefObject<HTMLElement | null>): Copying {
  const [state, setState] = useState<Copying["state"]>();
  useEffect(() => {
    if (state !== "copied") return;
    const timer = setTimeout(() => setState(undefined), COPIED_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setState("refused");
    }
  }
  return { state, copy };
}

export const CopyButton = ({ copying: { state, copy } }: { copying: Copying }): VNode => (
  <button type="button" class="button small" aria-live="polite" onClick={copy}>
    <Icon name={state === "copied" ? "check" : "copy"} />
    {state === "copied" ? "Copied" : "Copy"}
  </button>
);

export const CopyRefused = ({ copying }: { copying: Copying }): VNode | null =>
  copying.state === "refused" ? (
    <p class="why" role="alert">
      The browser refused to copy. Copy the selected text yourself.
    </p>
  ) : null;
