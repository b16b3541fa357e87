import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Props = {
  /** For the tab and the browser's history, so it never holds a name. */
  title: string;
  heading?: string;
  /** A small line above the heading. */
  above?: string;
  wide?: boolean;
  children: ComponentChildren;
};

/** A new screen takes the focus, as a newly loaded page would. */
export function Screen({ title, heading = title, above, wide, children }: Props): VNode {
  const h1 = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · mentor-desk`;
    h1.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return (
    <main class={wide ? "screen wide" : "screen"}>
      <div>
        {above && <p class="above">{above}</p>}
        <h1 ref={h1} tabIndex={-1}>
          {heading}
        </h1>
      </div>
      {children}
    </main>
  );
}
