export const STYLE = `
:root { color-scheme: light dark; --page: #fcfcfb; --ink: #1c2024; --soft: #565e67; --rule: #dde1e5; --track: #eceef0;
  --violet: #b79ad9; --teal: #6cc0c4;
  --blue: #7aa7dc; --amber: #e8ab52; --green: #3d9470; --grey: #b4bbc3; --red: #c9533f; --bad: #a82d1a; --good: #1b6b49; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15181b; --ink: #e8eaed; --soft: #a4acb5; --rule: #33393f; --track: #24292e;
    --violet: #7d5aad; --teal: #2a8085;
    --blue: #3f74b5; --amber: #a86f1c; --green: #4aa882; --grey: #5b646d; --red: #dd705d; --bad: #ff9c8a; --good: #74d3aa; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 56rem; margin: auto; padding: 2rem 1rem 4rem; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; }
h2 { margin: 2.5rem 0 .5rem; font-size: 1.25rem; }
figure { margin: 1rem 0; }
figcaption, .soft { color: var(--soft); font-size: .9rem; }
figcaption { margin-top: .5rem; }
.worse { color: var(--bad); } .better { color: var(--good); }
.headline { display: grid; grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr)); gap: .75rem; margin: .5rem 0; }
.headline div { padding: .75rem 1rem; border: 1px solid var(--rule); border-radius: .5rem; }
.headline dt { color: var(--soft); font-size: .9rem; } .headline dd { margin: 0; font-size: 1.25rem; font-weight: 600; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: 0 0 .5rem; font-size: .9rem; }
.legend i { display: inline-block; width: .75rem; height: .75rem; margin-right: .4rem; background: var(--fill); }
.row { display: grid; grid-template-columns: 14rem 1fr; align-items: center; gap: 0 1rem; padding: .3rem 0; }
.plot { display: grid; grid-template-columns: 1fr 8rem; align-items: center; gap: .75rem; font-size: .85rem; }
.plot, table { font-variant-numeric: tabular-nums; }
svg { width: 100%; } rect { fill: var(--fill); } line { stroke: var(--ink); stroke-width: 1.5; }
.track { --fill: var(--track); } .development { --fill: var(--blue); } .held-out { --fill: var(--amber); }
.natural-speech { --fill: var(--violet); } .disclosures { --fill: var(--teal); }
.found { --fill: var(--green); } .missed { --fill: var(--grey); } .extra { --fill: var(--red); }
.scroll { overflow-x: auto; margin: 1rem 0; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; overflow-wrap: normal; }
th, td { padding: .35rem 1rem .35rem 0; border-bottom: 1px solid var(--rule); text-align: left; }
tbody th { font-weight: 400; }
details { padding: .5rem 0; border-bottom: 1px solid var(--rule); } details details { border: 0; }
summary { cursor: pointer; }
pre { padding: 1rem; border-radius: .5rem; background: var(--track); font-size: .8rem; white-space: pre-wrap; }
.visually-hidden { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
@media (max-width: 40rem) { .row { grid-template-columns: 1fr; } }
`;
