import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { call, draftOffline } from "./drafting.ts";

const longCall = readFileSync(shippedPath("example-data", "transcripts", "maya-okafor.vtt"), "utf8");
const maya = { student: { name: "Maya Okafor", path: "Data Science", currentProject: "Customer churn model" } };
const spoken = longCall.split("\n").filter((line) => /^(?:Maya|Dana) \w+: /.test(line));

describe("the offline drafter, on any transcript", () => {
  it("finds all eight tasks of a 45-minute call, the same way each time", async () => {
    const draft = await draftOffline(longCall, maya);

    expect(draft.section("Action items")).toHaveLength(8);
    expect(draft.answerTo("topics")).toMatch(/data leakage.*confusion matrix.*cross-validation/);
    expect(draft.warnings.map(({ code }) => code)).not.toContain("possibly_missed");
    expect((await draftOffline(longCall, maya)).draft).toBe(draft.draft);
  });

  it("reads one enormous turn, with or without punctuation", async () => {
    const turn = spoken.map((line) => line.replace(/^[^:]*: /, "")).join(" ");

    for (const text of [turn, turn.toLowerCase().replace(/[.,?!:]/g, "")]) {
      expect((await draftOffline(text, maya)).notes).toMatch(/Rebuild the model as a pipeline/);
    }
  });

  it("reads sentences that subtitles break in two", async () => {
    const cues = [
      "Good week. I finished the",
      "search form on Sunday. I'll fix the",
      "footer and the",
      "menu by Friday.",
    ];
    const vtt = cues.map((text, at) => `00:00:0${at}.000 --> 00:00:0${at}.900\n${text}`).join("\n\n");
    const draft = await draftOffline(`WEBVTT\n\n${vtt}`);

    expect(draft.section("Progress")).toEqual(['"I finished the search form on Sunday"']);
    expect(draft.section("Action items")).toEqual(["Owner unclear: Fix the footer and the menu (due 2026-03-13)"]);
  });

  it("reads a mentor's rough notes", async () => {
    const draft = await draftOffline(
      "- finished the search form\n- went over media queries\n- stuck on the date picker\n- Nina to fix the footer by Friday",
    );

    expect(draft.section("Action items")).toEqual(["Nina Park: Fix the footer (due 2026-03-13)"]);
    expect(draft.section("Topics")).toContain("Media queries");
    expect(draft.section("Progress")).toEqual(["Finished the search form"]);
    expect(draft.section("Blockers")).toEqual(["Stuck on the date picker"]);
  });

  it.each([
    ["S: Je vais corriger le menu et les liens pour vendredi.", "M: Parfait, je t'envoie un exemple demain."],
    ["S: Ich werde das Menü und die Links bis Freitag reparieren.", "M: Gut, ich schicke dir morgen ein Beispiel."],
    ["S: Vou corrigir o menu com os links até sexta-feira.", "M: Ótimo, te envio um exemplo amanhã."],
  ])("quotes promises in their own language: %s", async (...lines) => {
    const { answer } = await draftOffline(call(...lines));

    expect(answer.actionItems.map(({ owner }) => owner)).toEqual(["student", "mentor"]);
  });

  it("quotes the central sentences of a language that it has no words for", async () => {
    const draft = await draftOffline(
      call(
        "S: 検索画面の実装が終わりました。",
        "M: 検索画面の表示速度を改善しましょう。",
        "S: 表示速度の測定方法が分かりません。",
      ),
    );

    expect(draft.answerTo("topics")).toContain("検索画面");
    expect(draft.section("Action items")).toEqual([]);
  });

  it("passes its checks on any jumble of speech", { timeout: 60_000 }, async () => {
    const said = fc.constantFrom(...spoken.map((line) => line.replace(/^[^:]*: /, "")));
    const cut = fc.tuple(said, fc.nat(80), fc.string({ unit: "grapheme", maxLength: 4 }), said);
    const line = fc
      .tuple(fc.constantFrom("M: ", "S: "), cut)
      .map(([who, [one, at, odd, other]]) => `${who}${one.slice(0, at)}${odd} ${other}`);
    const workflow = fc.constantFrom("post-session" as const, "new-student" as const);

    await fc.assert(
      fc.asyncProperty(
        fc.array(line, { minLength: 3, maxLength: 40, size: "max" }),
        workflow,
        async (lines, workflow) => {
          expect((await draftOffline(call(...lines), { workflow })).checks.flagged).toBe(0);
        },
      ),
      { numRuns: Number(process.env.RUNS ?? 40), seed: 1 },
    );
  });
});
