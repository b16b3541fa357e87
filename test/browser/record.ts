import { notionPractice, testPractice } from "../support/practice.ts";
import { openSite } from "./site.ts";

export const SMALL_PHONE = 360;

/** The site with no students, on their own store or on the Notion stand-in. `mentor` fills the record behind the page. */
export async function openRecord({ width = SMALL_PHONE, store = "own" } = {}) {
  const notion = store === "notion" && { profile: "notion", openStore: notionPractice().services.openStore };
  const site = await openSite({ width, students: [], profile: "own", ...notion });
  return { ...site, mentor: testPractice(site.services), open: (link) => site.page.goto(`${site.origin}/#/${link}`) };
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
