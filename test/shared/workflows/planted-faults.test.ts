import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AttemptTracker } from "../../../shared/drafting/conversation/attempt-tracker.ts";
import { draftRun } from "../../../shared/drafting/draft.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { NO_TRACER } from "../../../shared/trace/tracer.ts";
import { modelAnswer } from "../../support/model-answer.ts";
import { fileStore } from "../../support/services.ts";
import type { Answer, CorrectDraft } from "./planted-faults/drafts.ts";
import { FAULTS, type Fault, OPENING_NAME, OTHER_SENTENCE, seeded } from "./planted-faults/faults.ts";
import { BRIEFS, FIRST_SESSIONS } from "./planted-faults/first-sessions-and-briefs.ts";
import { LATER_SESSIONS } from "./planted-faults/later-sessions.ts";

const DRAFTS = [...LATER_SESSIONS, ...FIRST_SESSIONS, ...BRIEFS];
const prompts = loadPrompts();

/** `FAULTS_PER_DRAFT=99 FAULT_SEED=2` plants each kind in every place that can hold it, with other values. */
const PER_DRAFT = Number(process.env.FAULTS_PER_DRAFT ?? 3);
const SEED = Number(process.env.FAULT_SEED ?? 1);

/** The model stands by its answer when it is asked to repair it. */
async function replay({ job, students }: CorrectDraft, answer: Answer) {
  const reply = { text: modelAnswer(answer, job.transcript?.turns ?? []) };
  const tracker = new AttemptTracker(NO_TRACER);
  const model = async () => scriptedModel([reply, reply]);
  const signal = new AbortController().signal;
  const draft = await draftRun(job, { store: await fileStore(students), model, prompts, tracker, signal });
  return {
    ...draft,
    calls: tracker.calls,
    reasons: draft.claims.flatMap(({ reasons, hints = [] }) => [...reasons, ...hints]),
  };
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

/** A hint that the correct draft has too does not count as a catch. */
async function missed({ codes }: Fault, copies: ReturnType<typeof plant>) {
  const count = async (draft: CorrectDraft, answer: Answer) =>
    (await replay(draft, answer)).reasons.filter(({ code }) => codes.includes(code)).length;
  const before = new Map();
  const unseen = [];
  for (const { draft, answer, what } of copies) {
    if (!before.has(draft)) before.set(draft, await count(draft, draft.answer));
    if ((await count(draft, answer)) <= before.get(draft)) unseen.push(what);
  }
  return unseen;
}

describe("a correct draft", () => {
  it.each(DRAFTS)("gets no flag and no repair: $title", async (draft) => {
    const { checks, calls, warnings } = await replay(draft, draft.answer);

    expect(checks.flagged).toBe(0);
    expect(warnings.filter(({ code }) => code === "possibly_missed")).toEqual([]);
    expect(calls).toBe(1);
  });

  it("has a hint on at most one claim in twenty, and only for being a free paraphrase", async () => {
    const claims = (await Promise.all(DRAFTS.map((draft) => replay(draft, draft.answer)))).flatMap(
      (each) => each.claims,
    );
    const hints = claims.flatMap((claim) => claim.hints ?? []);

    expect(hints.length).toBeLessThanOrEqual(claims.length / 20);
    expect(hints.filter(({ code }) => code !== "quote_unrelated")).toEqual([]);
  });
});

describe("a planted fault", { timeout: 120_000 }, () => {
  const planted = FAULTS.map((fault) => ({ ...fault, copies: plant(fault) }));

  it("is one of at least 200, in at least ten drafts", () => {
    const copies = planted.flatMap((each) => each.copies);

    expect(copies.length).toBeGreaterThanOrEqual(200);
    expect(new Set(copies.map(({ draft }) => draft)).size).toBeGreaterThanOrEqual(10);
  });

  it.each(planted)("is flagged or hinted for the right reason: $kind", async (fault) => {
    expect(fault.copies.length).toBeGreaterThan(0);
    expect(await missed(fault, fault.copies)).toEqual([]);
  });

  it("is hinted most of the time when it cites another sentence, as the docs warn", async () => {
    const copies = plant(OTHER_SENTENCE);
    const unseen = await missed(OTHER_SENTENCE, copies);

    expect(unseen.length).toBeLessThan(copies.length / 4);
  });

  it("is hinted only some of the time when it is a name that opens a sentence, as the docs warn", async () => {
    const copies = plant(OPENING_NAME);
    const { length } = await missed(OPENING_NAME, copies);

    expect(length).toBeGreaterThan(0);
    expect(length).toBeLessThan(copies.length);
  });
});
