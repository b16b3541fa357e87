import { MINUTE, SECOND } from "../../shared/base/clock.ts";
import { addDays } from "../../shared/base/dates.ts";
import { createClient } from "./client.ts";
import type { Mentor } from "./mentor.ts";
import { seededRandom } from "./random.ts";
import {
  expectedOf,
  isEarlierItem,
  type ModelSession,
  type ModelStudent,
  openItems,
  shownIn,
  wordIn,
} from "./record-model.ts";
import { inventStudent, marker, transcriptOf } from "./students.ts";
import type { System } from "./system.ts";
import type { Invariant, World } from "./world.ts";

export const CORRECTIONS = ["replace", "amend", "move", "withdraw", "close", "reopen", "facts", "erase"] as const;
export type Correction = (typeof CORRECTIONS)[number];
type Action = Correction | "write up";

const EVERYDAY: Action[] = ["write up", "write up", "move", "close", ...CORRECTIONS.filter((name) => name !== "erase")];
const ACTIONS_PER_STORY = 12;
/** Tags and dates from these up are not those of any other kind of story. */
const FIRST_TAG = 3000;
const FIRST_DATE = "2005-01-01";
const TAGS_PER_STORY = 40;

/** Two students of its own, whose sessions the mentor writes up and corrects, one thing after another. */
export async function createCorrections(world: World, system: System, mentor: Mentor, number: number, seed: number) {
  const { clock, check, count } = world;
  const { send, start, ended } = createClient(world, system);
  const random = seededRandom(`corrections ${seed} ${number}`);
  const first = number * TAGS_PER_STORY;
  const students: ModelStudent[] = [];
  for (const student of [0, 1].map((at) => inventStudent(FIRST_TAG + first + at))) {
    const id = await system.place.addStudent(student.name, {}, `Works at ${marker("record", student.tag)}.`);
    students.push({ ...student, id, facts: {} });
  }
  let sessions: ModelSession[] = [];
  let serial = 0;
  let tagsUsed = students.length;
  let isBroken = false;
  /** The steps of the last action. */
  const steps = { from: 0, to: 0 };

  const sessionsOf = (student: ModelStudent) => sessions.filter((session) => session.student === student);
  const present = () => students.filter(({ isErased }) => !isErased);
  const newWord = ({ tag }: { tag: string }) => `${marker("notes", tag)}${++serial}`;

  function expect(holds: unknown, invariant: Invariant, detail: string) {
    check(holds, invariant, `Corrections ${number}: ${detail}`);
    isBroken ||= !holds;
  }

  async function read({ id }: ModelStudent) {
    for (;;) {
      const { body } = await send("GET", `/v1/students/${id}`);
      if (!body.warnings?.some(({ code }) => code === "partial")) return { sessions: [], items: [], ...body };
    }
  }

  async function compare(when: string) {
    for (const student of isBroken ? [] : present()) {
      const shown = shownIn(await read(student));
      for (const [invariant, expected] of Object.entries(expectedOf(student, sessionsOf(student)))) {
        const [want, got] = [expected, shown[invariant]].map((value) => JSON.stringify(value));
        expect(want === got, invariant as Invariant, `${when}, the record has ${got} and not ${want}.`);
      }
    }
  }

  /** A change that was not answered may be half made, but its session must be there, once. */
  async function findOnce({ date }: ModelSession) {
    const found = [];
    for (const student of present()) found.push(...(await read(student)).sessions.filter((each) => each.date === date));
    expect(found.length === 1, "sessions kept", `After no answer, ${found.length} sessions are dated ${date}.`);
  }

  /**
   * Reads `path`, sends the change that `make` gives for what is there, and reads again after `changed_meanwhile`.
   * `make` gives nothing if the change is made. `refusals` are what a repeat gets if the first try did all its work.
   */
  async function change(path: string, make, refusals: string[] = [], session?: ModelSession) {
    for (let reads = 1; reads <= 20; reads++) {
      const request = make((await send("GET", path)).body);
      if (!request) return;
      const once = () =>
        send(request.method, request.path ?? path, request.fields, session && (() => findOnce(session)));
      // Notion has no conditional writes, so there two requests at once can both pass the check of the revision.
      const isTwice = system.place.profile === "own" && world.hasFaults && random.chance(0.2);
      if (isTwice) count("correction sent twice at once");
      const codes = (await Promise.all(isTwice ? [once(), once()] : [once()])).map(({ code }) => code);
      for (const code of codes.filter(Boolean)) {
        count(`correction refused with ${code}`);
        expect(["changed_meanwhile", ...refusals].includes(code), "outcome", `${request.method} ${path} gave ${code}.`);
      }
      if (isBroken || codes.includes(false)) return;
    }
    expect(false, "stuck", `A change to ${path} is always refused.`);
  }

  function submit(student: ModelStudent, workflow: string, date: string, more = {}) {
    mentor.stories.set(date, { student, isCorrected: true, mayFailWith: [], asksToSave: true });
    const transcript = workflow === "post-session" ? transcriptOf(student, ++serial) : undefined;
    return start(`/v1/${workflow}`, { student: student.name, date, transcript, ...more });
  }

  function newSession(student: ModelStudent): ModelSession {
    const { tag } = inventStudent(FIRST_TAG + first + tagsUsed);
    // Out of order.
    const date = addDays(FIRST_DATE, first + ((tagsUsed++ * 17) % TAGS_PER_STORY));
    world.markers.give(tag, student.tag);
    return { date, tag, student, remark: "", items: [], closed: new Set(), closes: new Set(), runIds: [] };
  }

  /** Drafts the session. Gives the approval to send, and what the session will then be. */
  async function draft(session: ModelSession) {
    const minutes = 20 + ++serial;
    const run = await ended(await submit(session.student, "post-session", session.date, { minutes }));
    if (run.status !== "completed") return undefined;
    const earlier = run.notes.split("\n").filter(isEarlierItem);
    const ticked = earlier.length > 1 ? [random.pick(earlier)] : [];
    const [remark, ...items] = [0, 1, 2].map(() => newWord(session));
    const notes = [
      `- ${remark}`,
      ...items.map((item) => `- [ ] ${item}`),
      ...earlier.map((line) => (ticked.includes(line) ? line.replace("[ ]", "[x]") : line)),
    ].join("\n");
    const report = run.report.map(({ id }) => ({ id, answer: marker("reply", session.tag) }));
    const saved = { minutes, remark, items, closed: new Set(), closes: new Set(ticked.map(wordIn)) };
    return { runId: run.id, fields: { notes, report }, saved };
  }

  async function save(session: ModelSession, replace: boolean) {
    const drafted = await draft(session);
    if (!drafted) return false;
    steps.from = world.steps();
    const { runId, fields, saved } = drafted;
    const beforeRepeat = replace ? () => findOnce(session) : undefined;
    const { body, code } = await send("POST", `/v1/runs/${runId}/approve`, { ...fields, replace }, beforeRepeat);
    expect(!code, "outcome", `Approving ${runId} gave ${code}.`);
    expect(!replace || body.sessionId === session.id, "sessions kept", `Replacing gave ${session.id} another id.`);
    Object.assign(session, saved, { id: body.sessionId }).runIds.push(runId);
    if (!replace) sessions.push(session);
    return true;
  }

  async function setStatus(student: ModelStudent, item: string | undefined, status: string) {
    if (!item) return false;
    const { id } = (await read(student)).items.find(({ text }) => text === item);
    const { code } = await send("PATCH", `/v1/items/${id}`, { status, student: student.id });
    expect(!code, "outcome", `Making ${id} ${status} gave ${code}.`);
    for (const { items, closed, closes } of sessionsOf(student)) {
      if (status !== "open" && items.includes(item)) closed.add(item);
      if (status === "open") for (const set of [closed, closes]) set.delete(item);
    }
    return true;
  }

  /** Each gives false if it had nothing to act on. */
  const actions: Record<Action, (session: ModelSession) => Promise<unknown>> = {
    "write up": () => save(newSession(random.pick([present()[0], ...present()])), false),
    replace: (session) => save(session, true),

    async amend(session) {
      const path = `/v1/sessions/${session.id}`;
      const [removed, kept] = session.items;
      const next = { remark: newWord(session), items: [kept, newWord(session)], minutes: 20 + ++serial };
      const notes = (await send("GET", path)).body.notes
        .split("\n")
        .flatMap((line) => {
          if (wordIn(line) === kept) return [line, `- [ ] ${next.items[1]}`];
          return wordIn(line) === removed ? [] : line.replace(session.remark, next.remark);
        })
        .join("\n");
      const make = ({ revision }) => ({ method: "PATCH", fields: { notes, minutes: next.minutes, revision } });
      await change(path, make, [], session);
      Object.assign(session, next);
    },

    async move(session) {
      const to = present().find((student) => student !== session.student);
      if (!to) return false;
      world.markers.give(session.tag, to.tag);
      const path = `/v1/sessions/${session.id}`;
      const make = ({ studentId, revision }) =>
        studentId !== to.id && { method: "POST", path: `${path}/move`, fields: { student: to.id, revision } };
      await change(path, make, ["invalid_request", "session_not_found"], session);
      Object.assign(session, { student: to, closes: new Set() });
    },

    async withdraw(session) {
      const path = `/v1/sessions/${session.id}`;
      const make = ({ revision }) => revision && { method: "DELETE", path: `${path}?revision=${revision}` };
      await change(path, make, ["session_not_found"]);
      sessions = sessions.filter((each) => each !== session);
    },

    close: ({ student }) =>
      setStatus(student, random.pick(openItems(sessionsOf(student))), random.pick(["done", "dropped"])),

    reopen({ student }) {
      const open = openItems(sessionsOf(student));
      const closed = sessionsOf(student).flatMap(({ items }) => items.filter((item) => !open.includes(item)));
      return setStatus(student, random.pick(closed), "open");
    },

    async facts({ student }) {
      const facts = { sessionMinutes: 20 + ++serial, currentProject: `${marker("record", student.tag)}${serial}` };
      await change(`/v1/students/${student.id}`, ({ revision }) => ({
        method: "PATCH",
        fields: { ...facts, revision },
      }));
      student.facts = facts;
    },

    /** A brief, a draft that saves itself, an approval and an amendment are under way. */
    async erase(session) {
      const { student } = session;
      const unsaved = await draft(newSession(student));
      await submit(student, "pre-session", newSession(student).date);
      await submit(student, "post-session", newSession(student).date, { approve: true, allow: ["needs_review"] });
      steps.from = world.steps();
      const soon = () => clock.sleep(random.between(0, system.place.profile === "own" ? 200 : 4 * SECOND));
      const [{ code }] = await Promise.all([
        soon().then(() => send("DELETE", `/v1/students/${student.id}`)),
        unsaved && soon().then(() => send("POST", `/v1/runs/${unsaved.runId}/approve`, unsaved.fields)),
        soon().then(() => send("PATCH", `/v1/sessions/${session.id}`, { notes: newWord(session) })),
      ]);
      expect(!code, "erased", `Erasing gave ${code}.`);
      student.isErased = true;
    },
  };

  async function act(name: Action, chosen?: ModelSession) {
    const session = chosen ?? random.pick(present().flatMap(sessionsOf));
    const action = session ? name : "write up";
    steps.from = world.steps();
    const acted = await actions[action](session);
    steps.to = world.steps();
    if (acted !== false) count(action === "write up" ? "session written up for correction" : `correction: ${action}`);
    await compare(`After "${action}"`);
  }

  return {
    students,
    steps,
    sessionsOf,

    /** Pauses are of two lengths, so that a stalled request wakes both before and after the next change. */
    async tell() {
      const erasesAt = number % 2 === 0 ? random.between(ACTIONS_PER_STORY / 2, ACTIONS_PER_STORY) : 0;
      for (let turn = 1; turn <= ACTIONS_PER_STORY && !isBroken; turn++) {
        await act(turn === erasesAt ? "erase" : turn <= 2 ? "write up" : random.pick(EVERYDAY));
        await clock.sleep(random.pick([SECOND, SECOND, 20 * MINUTE]));
      }
    },

    /** Two sessions, of which the later ticks an item of the earlier, then the correction, of the earlier. */
    async tellPlain(correction: Correction) {
      for (const session of [0, 1].map(() => newSession(students[0])).sort((a, b) => a.date.localeCompare(b.date))) {
        await save(session, false);
      }
      await act(correction, sessions[0]);
    },

    compareAtRest: () => compare("At rest"),
  };
}

export type Corrections = Awaited<ReturnType<typeof createCorrections>>;
