import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, getRoster, type Roster } from "./api.ts";
import { readStored, writeStored } from "./storage.ts";

const RETRY_MS = 3000;

const toApiError = (error: unknown): ApiError =>
  error instanceof ApiError
    ? error
    : new ApiError(500, { code: "internal", message: "This page ran into an unexpected error. Reload it." });

export type Loaded<Value> = { value?: Value; error?: ApiError; reload(): void; set(value: Value): void };

/**
 * Loads when the component mounts and whenever the tab comes back into view; give the component a `key` to load
 * something else. To poll, pass `pollDelay`: it returns the milliseconds to the next load, or undefined to stop.
 */
export function useLoad<Value>(
  load: (signal: AbortSignal, last?: Value) => Promise<Value>,
  pollDelay?: (value: Value) => number | undefined,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: ApiError }>({});
  const [reloadCount, setReloadCount] = useState(0);
  const reload = (): void => setReloadCount((before) => before + 1);
  const pending = useRef<AbortController | undefined>(undefined);

  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    pending.current = controller;
    let timer: number | undefined;
    const scheduleReload = (delay: number | undefined): void => {
      if (delay !== undefined && !document.hidden) timer = window.setTimeout(reload, delay);
    };
    load(signal, state.value).then(
      (value) => {
        if (signal.aborted) return;
        setState({ value });
        scheduleReload(pollDelay?.(value));
      },
      (thrown: unknown) => {
        if (signal.aborted) return;
        const error = toApiError(thrown);
        setState({ value: error.status === 404 ? undefined : state.value, error });
        if (error.isTransient && state.value && pollDelay?.(state.value) !== undefined) scheduleReload(RETRY_MS);
      },
    );
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [reloadCount]);

  useListener(document, "visibilitychange", () => document.hidden || reload());

  function set(value: Value): void {
    // A load that began earlier would put the older value back.
    pending.current?.abort();
    setState({ value });
  }
  return { ...state, reload, set };
}

let lastRoster: Roster | undefined;

/** Shows the previous roster while it reloads, since Notion can take a second or two. */
export function useRoster(): Loaded<Roster> {
  const roster = useLoad(getRoster);
  lastRoster = roster.value ?? lastRoster;
  return { ...roster, value: lastRoster };
}

export type Action = {
  busy: boolean;
  error?: ApiError;
  run(work: (signal: AbortSignal) => Promise<void>): void;
  /** Stops waiting, and aborts the work's `signal`. */
  cancel(): void;
};

const CANCELLED = "Stopped. If it had already reached the server, you will find it on Today.";

/** A request that the mentor makes. A second press while it is under way does nothing. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false });
  const inFlight = useRef<AbortController | undefined>(undefined);
  function end(request: AbortController | undefined, error?: ApiError): void {
    if (!request || request !== inFlight.current) return;
    inFlight.current = undefined;
    setState({ busy: false, error });
  }
  function run(work: (signal: AbortSignal) => Promise<void>): void {
    if (inFlight.current) return;
    const request = new AbortController();
    inFlight.current = request;
    setState({ busy: true });
    work(request.signal).then(
      () => end(request),
      (thrown: unknown) => end(request, toApiError(thrown)),
    );
  }
  function cancel(): void {
    inFlight.current?.abort();
    end(inFlight.current, new ApiError(0, { code: "cancelled", message: CANCELLED }));
  }
  return { ...state, run, cancel };
}

/** State that is kept in localStorage. Setting `undefined` removes it. */
export function useStoredState<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState(() => readStored<Value>(key));
  return [
    value,
    (next) => {
      writeStored(key, next);
      setValue(next);
    },
  ];
}

export function useListener<Fired extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: Fired) => unknown,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: Event): unknown => latest.current(event as Fired);
    target.addEventListener(type, listen);
    return () => target.removeEventListener(type, listen);
  }, [target, type]);
}
