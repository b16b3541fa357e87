import type { StudentFacts } from "../../shared/students/facts.ts";
import type { NotionStandIn } from "./notion.ts";
import { type Draft, paragraph, pieces, type Text } from "./notion-blocks.ts";

export const LAYOUTS = ["page", "database"] as const;
export type Layout = (typeof LAYOUTS)[number];

/** An empty root in either layout, with a way to add invented students as a mentor would in it. */
export function studentsRoot(notion: NotionStandIn, layout: Layout) {
  const id =
    layout === "page"
      ? notion.addPage(undefined, "Students")
      : notion.addDatabase("Students", {
          Student: { type: "title" },
          Path: { type: "select" },
          "Current project": { type: "rich_text" },
          "Session length": { type: "number" },
          "Next session": { type: "date" },
          Meets: { type: "rich_text" },
        });

  function addStudent(name: Text, facts: StudentFacts = {}, body: Draft[] = []) {
    const { path, currentProject, sessionMinutes, nextSession, meets } = facts;
    const stated = [
      ["Path", path, { select: { name: path } }],
      ["Current project", currentProject, { rich_text: pieces(currentProject ?? "") }],
      ["Session length", sessionMinutes, { number: sessionMinutes }],
      ["Next session", nextSession, { date: { start: nextSession, end: null, time_zone: null } }],
      ["Meets", meets, { rich_text: pieces(meets ?? "") }],
    ].filter(([, value]) => value !== undefined);
    if (layout === "database") {
      return notion.addPage(id, name, body, Object.fromEntries(stated.map(([label, , property]) => [label, property])));
    }
    return notion.addPage(id, name, [...stated.map(([label, value]) => paragraph(`${label}: ${value}`)), ...body]);
  }

  const url = `https://www.notion.so/acme/${layout === "page" ? `Students-${id}?pvs=4` : `${id}?v=${"0".repeat(32)}`}`;
  return { id, url, addStudent };
}
