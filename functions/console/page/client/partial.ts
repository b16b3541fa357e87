import { useRef } from "preact/hooks";
import type { Notice } from "../../../../shared/base/errors.ts";
import { type Loaded, useLoad } from "./hooks.ts";

const PAUSE_MS = 1000;
/** A first reading of Notion takes a few dozen answers. One that never ends must not go on asking all day. */
const MAX_PARTIAL_ANSWERS = 60;

export const isPartial = ({ warnings }: { warnings: Notice[] }): boolean =>
  warnings.some(({ code }) => code === "partial");

/** Like `useLoad`, and asks again for as long as the server has read only part of the answer. */
export function useWholeAnswer<Value extends { warnings: Notice[] }>(
  load: (signal: AbortSignal, last?: Value) => Promise<Value>,
): Loaded<Value> {
  const partialAnswers = useRef(0);
  return useLoad(load, (value) => {
    partialAnswers.current = isPartial(value) ? partialAnswers.current + 1 : 0;
    return isPartial(value) && partialAnswers.current < MAX_PARTIAL_ANSWERS ? PAUSE_MS : undefined;
  });
}
