import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Loaded } from "../client/hooks.ts";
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
