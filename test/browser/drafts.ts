import type { Model } from "../../shared/agent/model.ts";
import { scriptedModel } from "../../shared/agent/models/scripted.ts";
import { AppError } from "../../shared/base/errors.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { claim, rebuildItem, replyTo, reportWith } from "../support/answers.ts";

export const sessionWithConcern = {
  student: "Maya Okafor",
  transcript: [
    "Dana Whitfield: Hi Maya. How did the churn model go this week?",
    "Maya Okafor: Slowly. My landlord is evicting me and I have not been sleeping.",
    "Dana Whitfield: Take all the time you need.",
    "Maya Okafor: Thank you.",
    "Dana Whitfield: Shall we look at the notebook?",
    "Maya Okafor: Yes. I got the baseline running, and recall is about 60 percent.",
    "Dana Whitfield: Please rebuild the pipeline by Friday, with the split before the scaling.",
    "Maya Okafor: Will do.",
  ].join("\n"),
};

const reply = (changes: object) => replyTo(sessionWithConcern.transcript, changes);
const concern = reply({ concerns: [claim("She spoke of losing her home.", 2, "My landlord is evicting me")] });
const flawed = reply({
  actionItems: [rebuildItem],
  progress: [claim("Recall is 93 percent.", 6, "recall is about 60 percent")],
  report: reportWith("topics", [claim("We covered deployment.", 5, "let us deploy the model")]),
});

/** Reports the concern, then gets a number wrong and cites a sentence that does not exist, and does not repair either. */
export const concernAndFlagsModel = () => scriptedModel([concern, flawed, flawed]);

/** Reports the concern in the first run, and not in the second. */
export const forgetfulModel = () => scriptedModel([concern, reply({}), reply({})]);

/** Reports the concern in the first run, and again in the run that overrules it. */
export const overruledModel = () => scriptedModel([concern, reply({}), concern]);

/** Reports the concern, then refuses to draft the rest. */
export const withholdingModel = () => scriptedModel([concern, { stopReason: "refusal" }]);

/** The offline drafter, which can be held up or broken. */
export function unreliableModel() {
  const control: { fault?: AppError; held?: Promise<void> } = {};
  const model: Model = {
    ...offlineModel,
    async reply(...request) {
      await control.held;
      if (control.fault) throw control.fault;
      return offlineModel.reply(...request);
    },
  };
  return {
    model,
    hold() {
      let release = () => {};
      control.held = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    fail() {
      control.fault = new AppError("spend_limit", "The spend limit is reached. Raise it, then try again.");
    },
    recover() {
      control.fault = undefined;
    },
  };
}
