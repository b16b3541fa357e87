import type { ComponentChildren, VNode } from "preact";
import { usePlaceState } from "../client/place.ts";

type Props = { name: string; summary: ComponentChildren; children: ComponentChildren };

/** A closed section that Back finds open, if it was left so. `name` tells it from the screen's others. */
export function More({ name, summary, children }: Props): VNode {
  const [isOpen, setOpen] = usePlaceState(`open ${name}`, false);
  return (
    <details class="more" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
