import { openDesk, SMALL_PHONE } from "./desk.ts";

/** The same desk, for tests that go straight to a screen. `mentor` fills the record behind the page. */
export async function openRecord({ width = SMALL_PHONE, store = "own" } = {}) {
  const desk = await openDesk(width, store as "own" | "notion");
  return { ...desk, mentor: desk, open: (link) => desk.page.goto(`${desk.origin}/#/${link}`) };
}

/** Each width once, and each store. */
export const DESKS = [
  { width: SMALL_PHONE, store: "own" },
  { width: 1280, store: "own" },
  { width: SMALL_PHONE, store: "notion" },
];

export const WEEK_NOTES = `## Topics
- Joins, and **when** to use each
  - <b>left</b> joins
3. Indexes
4. Views

## Progress
- Shop database: 40% (Schema done)

## Action items
- [ ] Ana Silva: Redo the query (due 2026-12-18)
- [ ] Mentor: Send the slides (due 2027-01-08)

## Private observations
- [ ] Mentor: Ask how things are at home`;
