import type { Clock } from "../../../../../shared/base/clock.ts";
import type { NoteBlock } from "../../../../../shared/students/notes/blocks.ts";
import type { SourceRequest } from "../../../../../shared/students/source.ts";
import {
  type NotionOptions,
  type NotionSource,
  notionSource,
} from "../../../../../shared/students/sources/notion/source.ts";
import { notionStandIn } from "../../../../stand-ins/notion.ts";
import type { Draft } from "../../../../stand-ins/notion-blocks.ts";
import { type Layout, studentsRoot } from "../../../../stand-ins/notion-students.ts";

export const RUN = "run_0123456789abcdef0123";
export const OTHER_RUN = "run_fedcba9876543210fedc";
export const MARCH = { date: "2026-03-03" };

/** Time jumps to the next sleeper whenever nothing else is happening. */
function skippingClock(start: number): Clock & { advance(ms: number): void } {
  let now = start;
  const sleepers: { until: number; wake(): void }[] = [];
  const wakeNext = () => {
    const next = sleepers.sort((a, b) => a.until - b.until).shift();
    now = Math.max(now, next?.until ?? 0);
    next?.wake();
    if (sleepers.length > 0) setImmediate(wakeNext);
  };
  return {
    now: () => now,
    advance(ms) {
      now += ms;
    },
    async sleep(ms, signal) {
      await new Promise<void>((wake) => sleepers.push({ until: now + ms, wake }) === 1 && setImmediate(wakeNext));
      signal?.throwIfAborted();
    },
  };
}

/** The real source and the real client, on the stand-in, in a mentor's zone of New York. */
export function notionSetup(layout: Layout = "page", options: Partial<NotionOptions> = {}) {
  const clock = skippingClock(Date.parse("2026-04-20T15:00:00Z"));
  const notion = notionStandIn({ now: clock.now });
  const root = studentsRoot(notion, layout);
  const reported: SourceRequest[] = [];

  const opener = (overrides: Partial<NotionOptions>) => {
    const base = { token: async () => notion.token, root: root.url, baseUrl: "http://127.0.0.1:9" };
    const open = notionSource({ ...base, timeZone: "America/New_York", clock, fetch: notion.fetch, ...overrides });
    return (signal = new AbortController().signal) =>
      open({ signal, onRequest: (request) => reported.push(request) }) as Promise<NotionSource>;
  };
  const open = opener(options);

  /** The notes of a student's only session, as a new run sees them. */
  async function notesOf(student: string) {
    const source = await open();
    const { sessions } = await source.sessions(student);
    if (sessions.length !== 1 || !sessions[0]) throw new Error(`Expected one session, found ${sessions.length}`);
    return source.notes(sessions[0]);
  }

  function withSession(...body: Draft[]) {
    const student = root.addStudent("Maya Okafor");
    return { student, session: notion.addPage(student, MARCH.date, body) };
  }

  return { clock, notion, root, reported, open, opener, notesOf, withSession };
}

export const texts = ({ blocks }: { blocks: NoteBlock[] }) => blocks.map(({ text }) => text);

export const todos = (count: number): NoteBlock[] =>
  Array.from({ length: count }, (_, at) => ({ kind: "todo", depth: 0, checked: false, text: `Task ${at + 1}.` }));
