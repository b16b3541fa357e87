import { useState } from "preact/hooks";

// A place is one entry in the browser's history. Back and Forward return to it as it was left. What it holds stays in
// memory, because a search may have a name in it, and the browser writes `history.state` to disk.

type Place = { values: Map<string, unknown>; left?: { scrollY: number; link?: string } };

/** A screen loads in parts, and each one can move the row that was in view. */
const RESTORE_FOR_MS = 15_000;

const places = new Map<string, Place>();
let current = placeOfEntry();
let moves = 0;
let restoring: AbortController | undefined;

function placeOfEntry(): Place {
  const id: string = history.state?.place ?? Math.random().toString(36).slice(2);
  history.replaceState({ ...history.state, place: id }, "");
  const place = places.get(id) ?? { values: new Map() };
  places.set(id, place);
  return place;
}

/** Call before the first render, so that a place is left before the next screen replaces it. */
export function trackPlaces(): void {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    if (!restoring) current.left = { scrollY, link: document.activeElement?.getAttribute("href") ?? undefined };
    restoring?.abort();
    current = placeOfEntry();
    moves++;
    if (current.left) restore(current.left);
  });
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => restoring?.abort(), true);
}

/** Keeps the old position while the screen loads, until the mentor does something. */
function restore({ scrollY, link }: NonNullable<Place["left"]>): void {
  const controller = new AbortController();
  const observer = new MutationObserver(() => {
    scrollTo(0, scrollY);
    const pressed = link && document.querySelector<HTMLElement>(`main a[href="${CSS.escape(link)}"]`);
    if (pressed) pressed.focus({ preventScroll: true });
  });
  observer.observe(document.body, { childList: true, subtree: true });
  const timer = setTimeout(() => controller.abort(), RESTORE_FOR_MS);
  controller.signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
    restoring = undefined;
  });
  restoring = controller;
}

/** Like `useState`, but Back finds the value as it was left. For "show all", a search, a filter or an open section. */
export function usePlaceState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [{ values }] = useState(current);
  const [value, setValue] = useState(() => (values.has(name) ? (values.get(name) as Value) : initial));
  return [
    value,
    (next) => {
      values.set(name, next);
      setValue(() => next);
    },
  ];
}

/** Changes the address without leaving the place. */
export const replaceAddress = (link: string): void => history.replaceState(history.state, "", link);

/** Call before a request. The result says whether the mentor has stayed here, so that a late answer does not move them. */
export function watchPlace(): () => boolean {
  const before = moves;
  return () => moves === before;
}
