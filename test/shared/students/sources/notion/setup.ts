import type { Clock } from "../../../../../shared/base/clock.ts";
import type { NoteBlock } from "../../../../../shared/students/notes/blocks.ts";
import {
  type NotionOptions,
  type NotionStore,
  notionStore,
} from "../../../../../shared/students/sources/notion/store.ts";
import type { StoreRequest } from "../../../../../shared/students/store.ts";
import { notionStandIn } from "../../../../stand-ins/notion.ts";
import { type Layout, studentsRoot } from "../../../../stand-ins/notion-students.ts";
import { memoryRecords } from "../../../../support/memory-stores.ts";

export const RUN = "run_0123456789abcdef0123";
export const OTHER_RUN = "run_fedcba9876543210fedc";
export const MARCH = { date: "2026-03-03" };

/** Time jumps to the next sleeper whenever nothing else is happening. */
export function skippingClock(start: number): Clock & { advance(ms: number): void } {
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

/** The real store and the real client, on the stand-in, in a mentor's zone of New York. */
export function notionSetup(layout: Layout = "page") {
  const clock = skippingClock(Date.parse("2026-04-20T15:00:00Z"));
  const notion = notionStandIn({ now: clock.now });
  const root = studentsRoot(notion, layout);
  const reported: StoreRequest[] = [];

  /** Each opener is another machine, with records of its own unless it is given some. */
  const opener = (overrides: Partial<NotionOptions> = {}) => {
    const transport = { token: async () => notion.token, baseUrl: "http://127.0.0.1:9", fetch: notion.fetch, clock };
    const place = { root: root.url, timeZone: "America/New_York", mentorNames: [], records: memoryRecords(clock) };
    const open = notionStore({ ...transport, ...place, ...overrides });
    return (signal = new AbortController().signal, writeUntil?: number) =>
      open({ signal, writeUntil, onRequest: (request) => reported.push(request) }) as Promise<NotionStore>;
  };

  return { clock, notion, root, reported, open: opener(), opener };
}

export const texts = ({ blocks }: { blocks: NoteBlock[] }) => blocks.map(({ text }) => text);

export const todos = (count: number): NoteBlock[] =>
  Array.from({ length: count }, (_, at) => ({ kind: "todo", depth: 0, checked: false, text: `Task ${at + 1}.` }));
