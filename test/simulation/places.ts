import { SECOND } from "../../shared/base/clock.ts";
import { studentIdOf } from "../../shared/base/ids.ts";
import type { RecordStore } from "../../shared/storage/records.ts";
import type { StudentFacts } from "../../shared/students/facts.ts";
import { notionStore } from "../../shared/students/sources/notion/store.ts";
import { ownStore } from "../../shared/students/sources/own/store.ts";
import type { OpenStore } from "../../shared/students/store.ts";
import { notionStandIn } from "../stand-ins/notion.ts";
import { paragraph } from "../stand-ins/notion-blocks.ts";
import { type Layout, studentsRoot } from "../stand-ins/notion-students.ts";
import { faultyNotion } from "./faulty-services.ts";
import type { World } from "./world.ts";

// Where the students are kept. Only `openStore` meets faults: the rest is for setting up and for checking.

export const PLACES = ["Notion database", "Notion page", "own store"] as const;
export type PlaceName = (typeof PLACES)[number];

export const placeOf = (seed: number): PlaceName => PLACES[(seed - 1) % PLACES.length];

/** A student's own page, or one of their sessions. `stamps` are the lines that name the runs that saved it. */
export type Saved = { title: string; text: string; stamps: string[] };

export type Place = {
  profile: "notion" | "own";
  openStore: OpenStore;
  /** Gives the student ID. */
  addStudent(name: string, facts: StudentFacts, background?: string): Promise<string>;
  /** `runIds` are the runs that may have added a student. */
  contents(runIds: string[]): Promise<(Saved & { sessions: Saved[] })[]>;
};

export type PlaceOptions = {
  records: RecordStore;
  recordsWithoutFaults: RecordStore;
  baseUrl: string;
  timeZone: string;
  mentorNames: string[];
};

export const openPlace = (world: World, name: PlaceName, options: PlaceOptions) =>
  name === "own store"
    ? ownPlace(world, options)
    : notionPlace(world, name === "Notion page" ? "page" : "database", options);

function notionPlace(world: World, layout: Layout, { recordsWithoutFaults: _, ...options }: PlaceOptions) {
  const { clock } = world;
  const notion = notionStandIn({ now: clock.now });
  notion.limits.queryLagMs = 2 * SECOND;
  const root = studentsRoot(notion, layout);
  const connection = { token: async () => notion.token, root: root.url, clock, fetch: faultyNotion(world, notion) };
  // Each process paces its own requests to Notion, and knows nothing of the others'.
  const stores = new WeakMap();

  function savedOn({ id, title }): Saved {
    const lines = notion.linesIn(id);
    const stamps = lines.filter((line) => /^(Saved by|End of what) mentor-desk.*run_/.test(line));
    return { title, text: [...lines, JSON.stringify(notion.node(id).values ?? "")].join("\n"), stamps };
  }

  return {
    notion,
    profile: "notion",
    openStore(use) {
      const process = world.current();
      if (!stores.has(process)) stores.set(process, notionStore({ ...connection, ...options }));
      return stores.get(process)(use);
    },
    addStudent: async (name, facts, background) =>
      studentIdOf(root.addStudent(name, facts, background ? [paragraph(background)] : [])),
    contents: async () =>
      notion.pagesIn(root.id).map((page) => ({ ...savedOn(page), sessions: notion.pagesIn(page.id).map(savedOn) })),
  } satisfies Place;
}

function ownPlace({ clock }: World, { records, recordsWithoutFaults, mentorNames }: PlaceOptions): Place {
  const direct = () => ownStore({ records: recordsWithoutFaults, clock });
  return {
    profile: "own",
    openStore: ({ writeUntil }) => ownStore({ records, clock, mentorNames, writeUntil }),
    addStudent: async (name, facts, background = "") =>
      (await (await direct()).addStudent({ key: name, name, facts, background })).id,

    async contents(runIds) {
      const store = await direct();
      const addedBy = new Map<string | undefined, string>();
      for (const runId of runIds) addedBy.set((await store.addedBy(runId, ""))?.id, runId);
      const read = async (student) => ({
        title: student.name,
        text: JSON.stringify(await store.student(student)),
        stamps: addedBy.has(student.id) ? [addedBy.get(student.id)] : [],
        sessions: (await store.sessions(student, { reread: "everything" })).sessions.map((session) => ({
          title: session.when.date,
          text: JSON.stringify(session),
          stamps: session.savedBy,
        })),
      });
      return Promise.all((await store.roster()).map(read));
    },
  };
}
