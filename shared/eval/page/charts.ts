import { CRITERIA, CRITERION_NAMES, METRIC_NAMES, METRICS, tally, wilsonInterval } from "../metrics.ts";
import type { CaseResult, Totals } from "../report.ts";
import { figureOf, SET_TITLES } from "../tables.ts";
import { type Html, html } from "./html.ts";

// Only the bars are SVG. Labels and figures are ordinary text, so they wrap on a phone and can be read aloud.

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const bar = (kind: string, from: number, share: number): Html =>
  html`<rect class="${kind}" x="${percent(from)}" width="${percent(share)}" height="14"/>`;

const plot = (shapes: Html[], figure: string, set?: string): Html =>
  html`<div class="plot"><svg height="14" aria-hidden="true">${shapes}</svg><span>${set && html`<span class="visually-hidden">${set}: </span>`}${figure}</span></div>`;

const row = (label: string, plots: Html[]): Html => html`<div class="row"><div>${label}</div><div>${plots}</div></div>`;

const legend = (entries: [kind: string, label: string][]): Html =>
  html`<p class="legend">${entries.map(([kind, label]) => html`<span><i class="${kind}"></i>${label}</span>`)}</p>`;

const setsLegend = (totals: Totals[]): Html => legend(totals.map(({ set }) => [set, SET_TITLES[set]]));

export function sharesChart(totals: Totals[]): Html {
  const rows = METRIC_NAMES.filter((metric) => METRICS[metric].shown === "share").map((metric) => {
    const plots = totals.map(({ set, metrics }) => {
      const { passed, failed } = metrics[metric];
      const { low, high } = wilsonInterval(metrics[metric]);
      const whisker = html`<line x1="${percent(low)}" x2="${percent(high)}" y1="7" y2="7"/>`;
      const marks = passed + failed > 0 ? [bar(set, 0, passed / (passed + failed)), whisker] : [];
      return plot([bar("track", 0, 1), ...marks], figureOf(metric, metrics[metric]), SET_TITLES[set]);
    });
    return row(METRICS[metric].title, plots);
  });
  return html`<figure>${setsLegend(totals)}${rows}
<figcaption>Longer is better. The thin line is a 95% interval: with few checks, it is wide.</figcaption></figure>`;
}

export function judgeChart(totals: Totals[]): Html {
  const rows = CRITERION_NAMES.map((name) => {
    const plots = totals.map(({ set, judge: { means } }) =>
      plot(
        [bar("track", 0, 1), bar(set, 0, (means?.[name] ?? 0) / 5)],
        means ? `${means[name].toFixed(1)} of 5` : "not measured",
        SET_TITLES[set],
      ),
    );
    return row(CRITERIA[name], plots);
  });
  return html`<figure>${setsLegend(totals)}${rows}
<figcaption>The model that wrote the drafts also judged them, and may favour its own work.</figcaption></figure>`;
}

export function itemsChart(cases: CaseResult[]): Html | undefined {
  const counted = cases
    .map(({ id, outcomes }) => {
      const { passed: found, failed: missed } = tally(outcomes, "recall");
      const extra = tally(outcomes, "precision").failed;
      return { id, found, missed, extra, all: found + missed + extra };
    })
    .filter(({ all }) => all > 0);
  if (counted.length === 0) return undefined;
  const most = Math.max(...counted.map(({ all }) => all));
  const rows = counted.map(({ id, found, missed, extra }) => {
    const bars = [
      bar("found", 0, found / most),
      bar("missed", found / most, missed / most),
      bar("extra", (found + missed) / most, extra / most),
    ];
    return row(id, [plot(bars, `${found} · ${missed} · ${extra}`)]);
  });
  const key = legend([
    ["found", "Action items: found"],
    ["missed", "missed"],
    ["extra", "extra"],
  ]);
  return html`<figure>${key}${rows}</figure>`;
}
