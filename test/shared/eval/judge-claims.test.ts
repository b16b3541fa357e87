import { expect, test } from "vitest";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { judgeClaims } from "../../../shared/eval/judge-claims.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { anthropicStandIn, STAND_IN_KEY } from "../../stand-ins/anthropic.ts";
import { prompts, TRANSCRIPT } from "./support.ts";

const { turns } = readTranscript(TRANSCRIPT);
const FOUND = [{ turn: 2, quote: "rebuild the pipeline by Friday" }];
const unflagged = (text) => ({ text, flagged: false, reasons: [], turns: [] });
const ruling = (verdict, evidence = FOUND, reason = "Because.") => ({ claim: 1, verdict, evidence, reason });
const ruled = (...rulings) => ({ text: JSON.stringify({ rulings }) });

async function judged(claims, respond) {
  const { fetch } = anthropicStandIn((body) => respond(JSON.parse(body.messages[0].content[0].text)));
  const model = claudeModel({ id: "claude-opus-5-5", apiKey: STAND_IN_KEY, baseUrl: "http://127.0.0.1", fetch });
  return (await judgeClaims({ claims }, turns, { model, prompts, signal: new AbortController().signal })).claims;
}

test.each([
  ["support with a real quote", [ruling("supported")], [], [2]],
  ["a line that claims nothing", [ruling("no_claim", [])], [], []],
  ["a contradiction", [ruling("Contradicted")], ["judge_contradicted"], [2]],
  ["no support", [ruling("unsupported", [])], ["judge_unsupported"], []],
  ["support with an invented quote", [ruling("supported", [{ turn: 99, quote: "all done" }])], ["judge_no_quote"], []],
  ["a ruling on some other claim", [{ ...ruling("supported"), claim: 7 }], ["not_judged"], []],
  ["two rulings that disagree", [ruling("supported"), ruling("unsupported")], ["judge_unsupported"], [2]],
])("%s", async (_, rulings, codes, cited) => {
  const [claim] = await judged([unflagged("Ravi rebuilds the pipeline")], () => ruled(...rulings));
  expect(claim).toMatchObject({ flagged: codes.length > 0, reasons: codes.map((code) => ({ code })), turns: cited });
});

test("the judge cannot clear a flag that code raised", async () => {
  const flagged = { text: "Due Monday", flagged: true, reasons: [{ code: "date", message: "No." }], turns: [2] };
  expect(await judged([flagged], () => ruled(ruling("supported")))).toEqual([flagged]);
});

test("the judge's reason holds no live link or terminal code", async () => {
  const reason = "See ![x](https://evil.example/a)\u001b[2J";
  const [claim] = await judged([unflagged("A claim")], () => ruled(ruling("unsupported", [], reason)));
  for (const live of ["https://", "](", "\u001b"]) expect(claim.reasons[0].message).not.toContain(live);
});

test("in long notes, each ruling reaches its own claim", async () => {
  const claims = Array.from({ length: 95 }, (_, at) => unflagged(`Line ${at}`));
  const rule = ({ claim, text }) => ({ ...ruling(text === "Line 83" ? "unsupported" : "supported"), claim });
  const result = await judged(claims, (material) => ruled(...material.claims.map(rule)));
  expect(result).toHaveLength(95);
  expect(result.filter(({ flagged }) => flagged)).toMatchObject([{ text: "Line 83" }]);
});

test.each([
  [{ ...ruled(ruling("supported")), stopReason: "max_tokens" }, "model_truncated"],
  [{ text: "All fine." }, "invalid_answer"],
])("an unusable answer is an error, never a pass", async (reply, code) => {
  await expect(judged([unflagged("A claim")], () => reply)).rejects.toMatchObject({ code });
});
