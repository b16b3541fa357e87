import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AttemptTracker } from "../../../shared/drafting/conversation/attempt-tracker.ts";
import { draftRun } from "../../../shared/drafting/draft.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { NO_TRACER } from "../../../shared/trace/tracer.ts";
import { fileStore } from "../../support/services.ts";
import type { Answer, CorrectDraft } from "./planted-faults/drafts.ts";
import { FAULTS, type Fault, OPENING_NAME, seeded } from "./planted-faults/faults.ts";
import { BRIEFS, FIRST_SESSIONS } from "./planted-faults/first-sessions-and-briefs.ts";
import { LATER_SESSIONS } from "./planted-faults/later-sessions.ts";

const DRAFTS = [...LATER_SESSIONS, ...FIRST_SESSIONS, ...BRIEFS];
const prompts = loadPrompts();

/** `FAULTS_PER_DRAFT=99 FAULT_SEED=2` plants each kind in every place that can hold it, with other values. */
const PER_DRAFT = Number(process.env.FAULTS_PER_DRAFT ?? 3);
const SEED = Number(process.env.FAULT_SEED ?? 1);

/** The model stands by its answer when it is asked to repair it. */
async function replay({ job, students }: CorrectDraft, answer: Answer) {
  const reply = { text: JSON.stringify(answer) };
  const tracker = new AttemptTracker(NO_TRACER);
  const model = async () => scriptedModel([reply, reply]);
  const signal = new AbortController().signal;
  const draft = await draftRun(job, { store: await fileStore(students), model, prompts, tracker, signal });
  return { ...draft, calls: tracker.calls, reasons: draft.claims.flatMap(({ reasons }) => reasons) };
}

/** One spoilt copy of a draft for each of a few places, drawn by lot. */
function plant(fault: Fault) {
  const roll = seeded(SEED);
  return DRAFTS.flatMap((draft) => {
    const left = [...fault.places(draft.answer, draft).keys()];
    const drawn = Array.from({ length: PER_DRAFT }, () => left.splice(roll(left.length), 1)).flat();
    return drawn.map((place) => {
      const answer = structuredClone(draft.answer);
      return { draft, answer, what: `${draft.title}: ${fault.places(answer, draft)[place]?.(roll)}` };
    });
  });
}

async function missed({ codes }: Fault, copies: ReturnType<typeof plant>) {
  const unseen = [];
  for (const { draft, answer, what } of copies) {
    const { reasons } = await replay(draft, answer);
    if (!reasons.some(({ code }) => codes.includes(code))) unseen.push(what);
  }
  return unseen;
}

describe("a correct draft", () => {
  it.each(DRAFTS)("gets no flag and no repair: $title", async (draft) => {
    const { reasons, calls, warnings } = await replay(draft, draft.answer);

    expect(reasons).toEqual([]);
    expect(warnings.filter(({ code }) => code === "possibly_missed")).toEqual([]);
    expect(calls).toBe(1);
  });
});

describe("a planted fault", { timeout: 120_000 }, () => {
  const planted = FAULTS.map((fault) => ({ ...fault, copies: plant(fault) }));

  it("is one of at least 200, in at least ten drafts", () => {
    const copies = planted.flatMap((each) => each.copies);

    expect(copies.length).toBeGreaterThanOrEqual(200);
    expect(new Set(copies.map(({ draft }) => draft)).size).toBeGreaterThanOrEqual(10);
  });

  it.each(planted)("is flagged for the right reason: $kind", async (fault) => {
    expect(fault.copies.length).toBeGreaterThan(0);
    expect(await missed(fault, fault.copies)).toEqual([]);
  });

  it("is flagged only some of the time when it is a name that opens a sentence, as the docs warn", async () => {
    const copies = plant(OPENING_NAME);
    const { length } = await missed(OPENING_NAME, copies);

    expect(length).toBeGreaterThan(0);
    expect(length).toBeLessThan(copies.length);
  });
});
