// One task for every agent: the model calls all three tools, then answers. Each file beside this one does it with
// its library's streaming call and the built-in `fetch`, and builds its client and tools once.

export const MODEL = "claude-opus-5-5";
export const KEY = "dummy-anthropic-key";
export const MAX_TOKENS = 4096;
export const MAX_CALLS = 5;
export const SYSTEM = "You prepare a mentor for a session. Use the tools, then answer in two sentences.";
export const QUESTION = "What should I cover with Maya Okafor today?";
export const ANSWER =
  "Start with the loyalty data that Maya cleaned, and ask what she is pleased with. " +
  "Then help her split it by date, so that her first churn model does not learn from the future.";

/** Each takes one string, `name`. */
export const TOOLS = [
  {
    name: "get_student_context",
    description: "A student's background, learning path and current project.",
    run: ({ name }) => JSON.stringify({ name, path: "Data Science", currentProject: "Customer churn model" }),
  },
  {
    name: "get_latest_session_notes",
    description: "The notes of a student's latest session.",
    run: ({ name }) => JSON.stringify({ name, date: "2026-12-15", openItems: ["Clean the loyalty data"] }),
  },
  {
    name: "get_path_context",
    description: "The guide to a student's learning path.",
    run: ({ name }) => JSON.stringify({ name, blockers: ["Leakage from a random split"] }),
  },
];
