import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { ApiError } from "../client/api.ts";
import { useAction } from "../client/hooks.ts";
import { usePlaceState } from "../client/place.ts";
import { ErrorNotice } from "../components/notices.tsx";

type EntryProps = {
  href: string;
  title: string;
  detail: string;
  /** Skipped, dismissed or done. It stays in its place, so that it can be undone there. */
  isOff?: boolean;
  error?: ApiError;
  checkbox?: VNode;
  badges?: ComponentChildren;
  children?: ComponentChildren;
};

/** A list row with a link, and buttons beside it. */
export const Entry = ({ href, title, detail, isOff, error, checkbox, badges, children }: EntryProps): VNode => (
  <li class={isOff ? "entry off" : "entry"}>
    <div class="entry-main">
      {checkbox}
      <a href={href}>
        <strong>{title}</strong>
        <span class="muted">{detail}</span>
        <span class="entry-badges">{badges}</span>
      </a>
    </div>
    <div class="entry-actions">{children}</div>
    <ErrorNotice error={error} />
  </li>
);

export type Toggle = { isOn: boolean; busy: boolean; error?: ApiError; toggle(): void };

/** A switch that the server keeps. What was saved here counts until `loaded` is replaced by a newer answer. */
export function useToggle(loaded: unknown, wasOn: boolean, save: (isOn: boolean) => Promise<unknown>): Toggle {
  const [saved, setSaved] = useState<{ loaded: unknown; isOn: boolean }>();
  const { busy, error, run } = useAction();
  const isOn = saved && saved.loaded === loaded ? saved.isOn : wasOn;
  const toggle = (): void =>
    run(async () => {
      await save(!isOn);
      setSaved({ loaded, isOn: !isOn });
    });
  return { isOn, busy, error, toggle };
}

/** `about` tells a screen reader which of many such buttons this is. */
export function ToggleButton({ of, label, about }: { of: Toggle; label: string; about: string }): VNode {
  const text = of.isOn ? "Undo" : label;
  return (
    <button
      type="button"
      class="button small quiet"
      aria-label={`${text}: ${about}`}
      aria-busy={of.busy}
      onClick={of.toggle}
    >
      {text}
    </button>
  );
}

type ListProps = { title: string; rows: VNode[]; shown?: number };

/** A long list shows its first rows, so that the lists below it stay within reach. */
export function List({ title, rows, shown = rows.length }: ListProps): VNode | null {
  const [showsAll, setShowsAll] = usePlaceState(`all of ${title}`, false);
  if (rows.length === 0) return null;
  return (
    <section class="today-list" aria-label={title}>
      <h2 class="list-title">{title}</h2>
      <ul class="card rows">{showsAll ? rows : rows.slice(0, shown)}</ul>
      {rows.length > shown && (
        <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${rows.length}`}
        </button>
      )}
    </section>
  );
}
