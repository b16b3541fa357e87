import type { Line } from "../../common/lines.ts";
import type { Layout } from "./layout.ts";
import { nameAndColonLayout } from "./name-and-colon.ts";
import { nameAndTimeLayouts } from "./name-and-time.ts";
import { nameOnlyLayouts } from "./name-only.ts";
import { teamsPanelLayout } from "./teams-panel.ts";

/** The layout that fits the lines best, if any does. */
export function bestLayout(lines: readonly Line[], tool: string | undefined): Layout | undefined {
  const layouts = [
    teamsPanelLayout(lines),
    ...nameAndTimeLayouts(lines, tool),
    nameAndColonLayout(lines, tool === "meet" || tool === "gemini"),
  ];
  const bestOf = (some: Layout[]): Layout => some.reduce((best, each) => (each.score > best.score ? each : best));
  let best = bestOf(layouts);
  if (best.score * 4 < lines.length) best = bestOf([best, ...nameOnlyLayouts(lines)]);
  return best.score > 0 ? best : undefined;
}
