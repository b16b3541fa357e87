import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon.tsx";

type Props = { href: string; title: string; detail: string; reason?: string; children?: ComponentChildren };

/** A list row that is a link. Its children are badges. */
export const Row = ({ href, title, detail, reason, children }: Props): VNode => (
  <li>
    <a class="row" href={href}>
      <span class="row-text">
        <strong>{title}</strong>
        <span class="muted">{detail}</span>
        {reason && <span class="reason">{reason}</span>}
      </span>
      <span class="badges">{children}</span>
      <Icon name="chevron" />
    </a>
  </li>
);
