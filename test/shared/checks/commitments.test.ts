import { describe, expect, it } from "vitest";
import { checkClaim } from "../../../shared/checks/check-claim.ts";
import { missedCommitments } from "../../../shared/checks/hints/missed-commitments.ts";
import { findCommitments } from "../../../shared/checks/tasks/commitments.ts";
import { cues, groundingOf, line, mentor, ROLES, student } from "./session.ts";

const BOTH = "Please rebuild the pipeline by Friday, and I'll send you my notes on cross-validation tonight.";
const find = (...turns) => findCommitments(turns, ROLES, "Maya Okafor");

describe("commitments", () => {
  it("are found for both people in one sentence", () => {
    const agreed = { turn: 1, status: "agreed", clear: true };
    expect(find(mentor(BOTH))).toEqual([
      {
        ...agreed,
        quote: "Please rebuild the pipeline by Friday",
        task: "Rebuild the pipeline",
        owner: "student",
        dueWords: "by Friday",
      },
      {
        ...agreed,
        quote: "I'll send you my notes on cross-validation tonight",
        task: "Send my notes on cross-validation",
        owner: "mentor",
        dueWords: "tonight",
      },
    ]);
  });

  it.each([
    [
      student("Yeah so I'm gonna, um, write the the tests by Sunday because I'm away on Monday."),
      "Write the tests",
      "student",
      "by Sunday",
    ],
    [student("I think I'll finish the README."), "Finish the README", "student", undefined],
    [student("I'll containerize the app tomorrow."), "Containerize the app", "student", "tomorrow"],
    [student("Could you review my notebook by Thursday?"), "Review my notebook", "mentor", "by Thursday"],
    [mentor("For next time, I'd like you to read chapter four."), "Read chapter four", "student", "For next time"],
    [
      mentor("What I want you to do is rebuild the pipeline by Friday."),
      "Rebuild the pipeline",
      "student",
      "by Friday",
    ],
    [mentor("Your homework is to draft the report."), "Draft the report", "student", undefined],
    [mentor("Okay, add the chart by Monday."), "Add the chart", "student", "by Monday"],
    [mentor("Don't forget to push your branch tonight."), "Push your branch", "student", "tonight"],
    [line("- Maya to rebuild pipeline by Fri"), "Rebuild pipeline", "student", "by Fri"],
    [line("Dana: send slides (tomorrow)"), "Send slides", "mentor", "tomorrow"],
    [student("I'll be sending the draft on Monday."), "Send the draft", "student", "on Monday"],
    [student("I'll talk to my manager by Thursday."), "Talk to my manager", "student", "by Thursday"],
    [mentor("Before next week, try to finish ch. 3."), "Finish ch. 3", "student", "Before next week"],
    [line("Agreed that Maya will redo the charts by Friday"), "Redo the charts", "student", "by Friday"],
    [line("she'll redo the charts by Monday"), "Redo the charts", "unclear", "by Monday"],
    [line("TODO: fix the login test"), "Fix the login test", "unclear", undefined],
    [line("I'll send the slides tonight."), "Send the slides", "unclear", "tonight"],
  ])("are clear in %j", (turn, task, owner, dueWords) => {
    const found = find(turn);
    expect(found).toMatchObject([{ task, owner, status: "agreed", clear: true }]);
    expect(found[0].dueWords).toBe(dueWords);
    expect(turn.text).toContain(found[0].quote);
  });

  it.each([
    "I'll share my screen.",
    "Let me think about that.",
    "I'll be honest, it was hard.",
    "I'll show you the notebook.",
    "Can you hear me?",
    "I'll read the error out loud.",
    "Today I'm going to review your notebook.",
    "Could you make the font bigger?",
    "I'll just pull up the notebook.",
    "I'll put the link in the chat.",
    "Let's look at the results.",
    "You'll get a different score each time.",
    "I'll see you on Friday.",
    "I won't rebuild the pipeline.",
    "I will not send the report tomorrow.",
    "I'm not going to write the tests.",
    "Please don't rebuild the pipeline by Friday.",
    "I don't want you to rebuild the pipeline by Friday.",
    "I don't think I'll finish the report by Friday.",
    "If it fails, I'll rewrite the loader.",
    "Last week I said I'll write the tests by Friday.",
    "How would you design the schema?",
    "I can't send the report tomorrow.",
  ])("are not found in %j", (text) => {
    expect(find(mentor(text))).toEqual([]);
  });

  it("leave out a request that was carried out on the spot", () => {
    expect(find(mentor("Can you print the coefficients?"), student("Seven point eight."))).toEqual([]);
  });

  it("stay suggestions until someone takes them up", () => {
    const idea = mentor("You could try a boosted model this week.");
    expect(find(idea, student("Hmm."))).toMatchObject([{ status: "suggested", clear: false }]);
    expect(find(idea, student("Good idea, I'll do that."))).toMatchObject([{ turn: 1, status: "agreed" }]);
    expect(find(student("Maybe I'll rewrite the loader."))).toMatchObject([{ status: "suggested", clear: false }]);
  });

  it.each([
    [[student("No, I'd rather not add that right now.")]],
    [[student("Hmm. I don't have time for the blog post.")]],
    [[student("Okay."), mentor("Actually, forget the blog post.")]],
  ])("are left out once declined or withdrawn: %j", (after) => {
    expect(find(mentor("Could you write a blog post by Friday?"), ...after)).toEqual([]);
  });

  it("survive a no that answers something else", () => {
    expect(find(mentor("Please write the report by Friday. Any questions?"), student("No."))).toHaveLength(1);
    expect(find(mentor("Please write the report by Friday."), student("No problem."))).toHaveLength(1);
    expect(find(mentor("Please write the report."), student("Sure. I won't touch the report's charts."))).toHaveLength(
      1,
    );
  });

  it("lose a due date that was refused, and keep the task", () => {
    const [found] = find(mentor("Please write the report by Friday."), student("I can't do Friday."));
    expect([found.task, found.dueWords]).toEqual(["Write the report", undefined]);
  });

  it("are read across subtitle cues, with a quote that passes the check", () => {
    const turns = cues("okay so I'll rebuild", "the pipeline by", "Friday. Thanks.");
    const found = find(...turns);
    expect(found).toMatchObject([{ turn: 1, task: "Rebuild the pipeline", dueWords: "by Friday" }]);
    expect(checkClaim({ text: found[0].task, evidence: found }, groundingOf(turns))).toEqual([]);
  });
});

describe("a commitment is possibly missed", () => {
  const missed = (turns, ...cited) =>
    missedCommitments(
      cited.map(([turn, quote]) => ({ text: quote, evidence: [{ turn, quote }] })),
      groundingOf(turns),
    ).map(({ task }) => task);

  it("when only its neighbour in the turn is cited", () => {
    expect(missed([mentor(BOTH)], [1, "rebuild the pipeline"])).toEqual(["Send my notes on cross-validation"]);
  });

  it("once, however often it was said", () => {
    const turns = [mentor("Please rebuild the pipeline by Friday."), student("I'll rebuild the pipeline.")];
    expect(missed(turns)).toEqual(["Rebuild the pipeline"]);
    expect(missed(turns, [2, "I'll rebuild the pipeline"])).toEqual([]);
  });

  it("when another task merely shares a word with it", () => {
    const turns = [student("I'll write the data loader tonight. I'll write the data dictionary by Friday.")];
    expect(missed(turns, [1, "write the data loader"])).toEqual(["Write the data dictionary"]);
  });

  it("but not when the reply that took it up is cited", () => {
    const turns = [mentor("Can you rebuild the pipeline?"), student("Yes, I'll do that by Friday.")];
    expect(missed(turns, [2, "I'll do that by Friday"])).toEqual([]);
  });
});
