import { type CorrectDraft, evalCase, example, exampleTranscript, session } from "./drafts.ts";

export const FIRST_SESSIONS: CorrectDraft[] = [
  session("an intake", example("new-student", "Priya Raman", exampleTranscript("new-student-intake.txt")), {
    profile: {
      path: ["Data Science", "the Data Science path is the right one"],
      project: ["Exploratory data analysis", "the first project is the exploratory data analysis"],
      background: [
        ["Operations coordinator who plans routes for 14 delivery vans", "I plan the routes for fourteen vans"],
        [
          "Strong in Excel; did part of a Python course; new to Git",
          "I'm good with Excel",
          "half of an online Python course",
          "I've never used Git",
        ],
      ],
      goals: [
        ["Become a data analyst within a year, ideally at her company", "move into a data analyst role within a year"],
      ],
      preferences: [
        ["Learns by working on real problems, and likes feedback in writing", "I prefer written feedback"],
        [
          "Has about 6 hours a week, on two evenings and Sunday morning",
          "About six hours. Two evenings and Sunday morning",
        ],
      ],
      ask: ["Which regular time suits the new shift pattern?"],
    },
    actionItems: [
      [
        "student",
        "by Thursday",
        "Ask her manager for permission to use the delivery records",
        "I'll ask my manager about using the delivery records by Thursday",
      ],
      [
        "mentor",
        "tomorrow",
        "Send the setup guide and the bus delay data",
        "I'll send you the setup guide and the bus dataset tomorrow",
      ],
      [
        "student",
        "before our next session",
        "Write 3 questions about late deliveries",
        "Please write down three questions about late deliveries before our next session",
      ],
    ],
    topics: [
      [
        "Company data needs permission and must lose its names and addresses",
        "Only with permission, and with the customers' names and addresses taken out",
      ],
    ],
    blockers: [
      [
        "Her work laptop blocks installing Python",
        "my work laptop blocks everything",
        "Do you have Python on your own computer",
      ],
    ],
    objectives: [[2, "each has an answer that could surprise her", "ones where you could be surprised by the answer"]],
    report: {
      topics: [["We chose a path and a first project.", "the Data Science path is the right one"]],
      message: [["Welcome, Priya. You already have a real question to answer."]],
    },
  }),

  session("a short intake", evalCase("short-intake"), {
    profile: {
      path: ["Web Development", "Web Development is your path"],
      project: ["Portfolio site", "the first project is a portfolio site"],
      background: [
        ["A chef of 15 years who made a menu page with a site builder", "I've been a chef for fifteen years"],
      ],
      goals: [
        ["Freelance, making websites for restaurants", "I want to freelance, building sites for other restaurants"],
      ],
      preferences: [["Short, practical tasks with quick correction", "I prefer short tasks to long reading"]],
      ask: ["How much time do you have each week?", "When do your shifts allow a regular session?"],
    },
    actionItems: [
      [
        "student",
        "by Sunday",
        "Sketch the site's 3 pages on paper",
        "Please sketch your three pages on paper by Sunday",
        "Will do",
      ],
      [
        "mentor",
        "tomorrow",
        "Email the guide to setting up an editor",
        "I'll email you the editor setup guide tomorrow",
      ],
    ],
    objectives: [[0, "there is a sketch to show for each of the three pages"]],
    report: { message: [["Good to meet you, Dmitri. Bring the sketches, however rough."]] },
  }),
];

export const BRIEFS: CorrectDraft[] = [
  {
    title: "a brief",
    ...example("pre-session", "Maya Okafor"),
    answer: {
      readFirst: [
        "Maya had defined churn as 60 days without an order, and stood at 15% of the project.",
        "Cleaning and a baseline were due on 24 November; lost cards were making customers appear twice.",
        "Cleaning had discouraged her, so open with what she is pleased with.",
      ],
      agenda: [
        { minutes: 5, item: "Ask about the open items" },
        { minutes: 15, item: "Check how duplicate cards and refunds were handled" },
        { minutes: 20, item: "Read the baseline's scores, and start the README" },
        { minutes: 5, item: "Agree what comes next" },
      ],
      likelyBlockers: ["A score that looks too good: check for leakage, and split before scaling."],
    },
  },
  {
    title: "a brief after a cancellation",
    ...evalCase("brief-after-a-cancellation"),
    answer: {
      readFirst: [
        "The last notes are from 3 March, when Sofia was working on async and await.",
        "She was stuck on a CORS error from the tide service.",
        "The session on 10 March was cancelled, and you still owed her a review.",
      ],
      agenda: [
        { minutes: 10, item: "Ask about the loading state and the pull request" },
        { minutes: 20, item: "Read the failing request in the network tab" },
        { minutes: 10, item: "Work on the loading state" },
        { minutes: 5, item: "Agree next steps" },
      ],
      likelyBlockers: ["CORS errors: the server, not the page, must allow the request."],
    },
  },
  {
    title: "a brief with no history",
    ...evalCase("brief-with-no-history"),
    answer: {
      readFirst: [
        "This is a first session with Kofi, a football coach.",
        "The first milestone is a dataset and three written questions.",
        "Open by asking which match statistics he wants to study.",
      ],
      agenda: [
        { minutes: 8, item: "Hear his background and goals" },
        { minutes: 10, item: "Choose a public football dataset" },
        { minutes: 8, item: "Draft three questions to ask of it" },
        { minutes: 4, item: "Agree the first task" },
      ],
      likelyBlockers: ["Numbers and dates may load as text: check the column types first."],
    },
  },
];
