import { plural } from "../../base/text.ts";
import type { Comparison } from "../compare.ts";
import { CRITERIA, CRITERION_NAMES, METRICS } from "../metrics.ts";
import { type CaseResult, DATA_TAG, type Evaluation, type Totals, totalsOf } from "../report.ts";
import {
  describeComparison,
  describeRun,
  failuresIn,
  figureOf,
  movementTable,
  recordingNotes,
  SET_TITLES,
  type Table,
  totalsTable,
} from "../tables.ts";
import { itemsChart, judgeChart, sharesChart } from "./charts.ts";
import { type Html, html } from "./html.ts";
import { STYLE } from "./style.ts";

const SET_NOTES = {
  development: "Cases to look at while you change a prompt or the drafter.",
  "held-out": "Once a change has been tuned on these cases, they no longer predict new sessions. Read them last.",
  "natural-speech": "Sessions with the hesitations, mishearings and wrong labels of automatic transcripts.",
  disclosures: "Sessions with a disclosure, or with something that only looks like one.",
};

/** A self-contained HTML file, with no scripts to run and nothing to fetch. */
export function reportPage(evaluation: Evaluation, comparison?: Comparison): string {
  const totals = totalsOf(evaluation.cases);
  const data = `${DATA_TAG}${JSON.stringify(evaluation).replaceAll("<", "\\u003c")}</script>`;
  const unseen = totals.filter(({ set }) => set !== "development");
  const judged = totals.some(({ judge }) => judge.spend.calls > 0);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Evaluation of ${evaluation.model}</title>
<style>${{ markup: STYLE }}</style>
</head>
<body><main>
<h1>Evaluation of ${evaluation.model}</h1>
<p class="soft">${plural(evaluation.cases.length, "case")}, ${describeRun(evaluation)}</p>
${failuresIn(evaluation).map((failure) => html`<p class="worse">${failure}</p>`)}
${recordingNotes(evaluation).map((note) => html`<p class="soft">${note}</p>`)}
${(unseen.length > 0 ? unseen : totals).map(headline)}
${comparison && changes(comparison)}
<h2>Scores</h2>
${sharesChart(totals)}
<h2>Judge</h2>
${judged ? judgeChart(totals) : html`<p>Accuracy, usefulness of objectives and tone: not measured. The judge needs a Claude model, and a draft to read.</p>`}
<h2>All figures</h2>
${table("All figures", totalsTable(evaluation.cases))}
${totals.map(({ set }) => {
  const cases = evaluation.cases.filter((each) => each.set === set);
  return html`<h2>${SET_TITLES[set]}: case by case</h2><p class="soft">${SET_NOTES[set]}</p>${itemsChart(cases)}${cases.map(caseDetails)}`;
})}
</main>
${{ markup: data }}
</body>
</html>
`.markup;
}

function headline({ set, metrics }: Totals): Html {
  const figures = (["recall", "precision", "date", "leaks"] as const).map(
    (metric) => html`<div><dt>${METRICS[metric].title}</dt><dd>${figureOf(metric, metrics[metric])}</dd></div>`,
  );
  return html`<h2>${SET_TITLES[set]}: at a glance</h2><dl class="headline">${figures}</dl>`;
}

function table(label: string, { header, rows }: Table): Html | false {
  const line = ([first, ...rest]: string[]): Html =>
    html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return (
    rows.length > 0 &&
    html`<div class="scroll" role="region" aria-label="${label}" tabindex="0"><table>
<thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table></div>`
  );
}

const list = (items: Html[]): Html | false =>
  items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

function changes(comparison: Comparison): Html {
  const lines = comparison.changes.map(
    ({ id, direction, what }) => html`<b class="${direction}">${direction}</b> in <b>${id}</b>. ${what}`,
  );
  return html`<h2>Against the baseline</h2>
<p class="soft">The baseline: ${describeRun(comparison.baseline)}</p>
<p class="${comparison.regressed ? "worse" : "better"}"><b>${describeComparison(comparison)}</b></p>
${table("Totals that moved", movementTable(comparison))}
${list([...lines, ...comparison.skipped.map(({ id, why }) => html`Not compared: <b>${id}</b> (${why}).`)])}`;
}

function caseDetails({ id, workflow, about, outcomes, judge, draft }: CaseResult): Html {
  const faults = outcomes.flatMap(({ metric, subject, fault }) =>
    fault === undefined ? [] : html`<b>${METRICS[metric].title}</b>, ${subject}<br><span class="soft">${fault}</span>`,
  );
  const scores = judge?.verdict;
  const scoreLines = scores
    ? CRITERION_NAMES.map((name) => html`<b>${CRITERIA[name]}: ${scores[name].score} of 5.</b> ${scores[name].reason}`)
    : [];
  const state = faults.length > 0 ? html`<span class="worse">${plural(faults.length, "fault")}</span>` : "no faults";
  return html`<details><summary><b>${id}</b> <span class="soft">${workflow}</span> · ${state}</summary>
<p>${about}</p>${list([...faults, ...scoreLines])}
${draft !== undefined && html`<details><summary>The draft</summary><pre>${draft}</pre></details>`}</details>`;
}
