import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action, Loaded } from "../client/hooks.ts";
import { Icon, type IconName } from "./icon.tsx";

type ErrorNoticeProps = { error?: { message: string }; children?: ComponentChildren };

export function ErrorNotice({ error, children }: ErrorNoticeProps): VNode | null {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, [error?.message]);
  if (!error) return null;
  return (
    <div class="notice bad" role="alert" ref={box}>
      <Icon name="alert" />
      <p>{error.message}</p>
      {children}
    </div>
  );
}

const SLOW_AFTER_MS = 3000;

/** Appears when a request is taking long, with a way to stop it. The request must use its action's `signal`. */
export function SlowNotice({ of: { busy, cancel } }: { of: Action }): VNode | null {
  const [isSlow, setSlow] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    setSlow(false);
    const timer = busy ? setTimeout(() => setSlow(true), SLOW_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [busy]);
  useLayoutEffect(() => {
    // Scrolling would take a field away from someone who is typing in it.
    if (!document.activeElement?.matches("input, textarea")) box.current?.scrollIntoView({ block: "nearest" });
  }, [isSlow]);
  if (!busy || !isSlow) return null;
  return (
    <div class="notice warn" role="status" ref={box}>
      <Icon name="brief" />
      <p>This is taking longer than usual. What you typed is kept.</p>
      <button type="button" class="button small" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** Shown until something has loaded: "Loading…", or the error with a button to retry. */
export function LoadState({ of }: { of: Loaded<unknown> }): VNode | null {
  if (!of.error) {
    return of.value === undefined ? (
      <p class="loading" role="status">
        Loading…
      </p>
    ) : null;
  }
  return (
    <ErrorNotice error={of.error}>
      <button type="button" class="button small" onClick={of.reload}>
        Try again
      </button>
    </ErrorNotice>
  );
}

type EmptyProps = { icon: IconName; title: string; children: ComponentChildren };

export const Empty = ({ icon, title, children }: EmptyProps): VNode => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    <p>{children}</p>
  </div>
);

export type Tone = "good" | "warn" | "bad" | "private" | "plain";
type BadgeProps = { tone?: Tone; icon?: IconName; children: ComponentChildren };

export const Badge = ({ tone = "plain", icon, children }: BadgeProps): VNode => (
  <span class={`badge ${tone}`}>
    {icon && <Icon name={icon} />}
    {children}
  </span>
);
