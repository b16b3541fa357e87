import { type CorrectDraft, evalCase, example, exampleTranscript, session } from "./drafts.ts";

// Worded as a good language model would word them: in its own sentences, with figures for numbers that were spoken.

const ROUGH_NOTES = `Maya, Tuesday session
- finished cleaning the loyalty data, 1,840 customers left
- baseline running, recall 0.3 with the cutoff
- data dictionary not started
- went over stratified folds, she had seen them on Kaggle
- Maya to rebuild the pipeline by Friday
- I'll send the time zone snippet tomorrow`;

export const LATER_SESSIONS: CorrectDraft[] = [
  session("a 45-minute call", example("post-session", "Maya Okafor", exampleTranscript("maya-okafor.vtt")), {
    actionItems: [
      [
        "mentor",
        "tonight",
        "Send the snippet for converting time zones on load",
        "I'll send you the time zone snippet tonight",
      ],
      [
        "student",
        "by Friday",
        "Rebuild the model as a pipeline with a cutoff date and 5-fold cross-validation",
        "I'll rebuild the model as a pipeline with the cutoff date and five-fold cross-validation by Friday",
      ],
      [
        "student",
        "before our next session",
        "Tabulate precision and recall for her model and the always-stays model",
        "Can you make a table of precision and recall for your model and the always-stays model before our next session",
        "Yes, I can do that",
      ],
      [
        "mentor",
        "tomorrow",
        "Email the cross-validation notes",
        "I'll email you my notes on cross-validation tomorrow",
      ],
      [
        "student",
        "by Sunday",
        "Explain the confusion matrix to the owner in one paragraph",
        "I'll write a one-paragraph explanation of the confusion matrix for the owner by Sunday",
      ],
      [
        "student",
        "tomorrow",
        "Swap the real card numbers for made-up ids",
        "I'll replace the card numbers with made-up ids tomorrow",
      ],
      [
        "mentor",
        "on Monday",
        "Review the notebook and comment in the repo",
        "I'll review your notebook on Monday and leave comments in the repo",
      ],
      [
        "student",
        "before our next session",
        "Write the data dictionary",
        "I'll write the data dictionary before our next session",
      ],
    ],
    earlier: [
      ["done", "I finished cleaning the loyalty data"],
      ["done", "I got the baseline model running too"],
      ["open", "I haven't started the data dictionary"],
    ],
    topics: [
      [
        "Data leakage: the 99% accuracy came from a feature that restated the label",
        "the accuracy is ninety-nine percent",
        "It's called data leakage, and everybody does it",
      ],
      [
        "With uneven classes, predicting that nobody leaves already scores 84%",
        "Eighty-four percent. Would you pay me for it?",
      ],
      ["DummyClassifier gives a fair comparison", "There's a built-in, it's called DummyClassifier"],
    ],
    progress: [
      [
        "Merged 112 replaced cards and checked that total spend was unchanged",
        "That merged a hundred and twelve cards",
        "I added up the total spend before and after",
      ],
      ["The cleaned table has 1,840 customers", "I've got one thousand eight hundred and forty customers"],
      ["Keeps the code in a private GitHub repo, without the data", "It's on GitHub, in a private repo"],
    ],
    blockers: [
      [
        "Dates from the old till lack a time zone, unlike the new till's",
        "The dates from the old till have no time zone and the dates from the new till do",
      ],
    ],
    observations: [["A drawing of the timeline made the cutoff clear", "The drawing with the line helped a lot"]],
    milestone: ["Baseline model running", "you've got a baseline model running that I believe"],
    objectives: [
      [1, "a fresh run prints 5 recall scores and their average", "it prints five recall scores and the average"],
    ],
    report: {
      progress: [
        [
          "Maya finished cleaning the loyalty data and has a baseline model.",
          "I finished cleaning the loyalty data",
          "I got the baseline model running too",
        ],
      ],
      topics: [
        [
          "We read the confusion matrix in terms of vouchers, and found a recall of 30%.",
          "Eighteen out of, eighteen plus forty-two, sixty. So thirty percent",
        ],
      ],
      project: [["The cross-validated pipeline comes next.", "The cross-validated pipeline is the next milestone"]],
      message: [
        ["You doubted a score that looked too good, and you were right."],
        ["Aim to have the pipeline ready by Friday.", "five-fold cross-validation by Friday"],
      ],
    },
  }),

  session("a short call", example("post-session", "José Álvarez", exampleTranscript("jose-alvarez.txt")), {
    actionItems: [
      [
        "student",
        "by Sunday",
        "Add loading and error states to the weather app",
        "I'll add the loading and error states by Sunday",
      ],
      [
        "student",
        "tonight",
        "Revoke the exposed API key and create another",
        "I'll cancel the old key and make a new one tonight",
      ],
      [
        "mentor",
        "tomorrow",
        "Send an example server function",
        "I'll send you an example of a server function tomorrow",
      ],
      [
        "student",
        "before our next session",
        "Put a screenshot in the README",
        "Can you add the screenshot to the README before our next session",
      ],
    ],
    earlier: [
      ["done", "I got the forecast fetching, and it shows all five days"],
      ["open", "Not yet. I want it to look less ugly first"],
    ],
    topics: [
      ["A 404 does not make fetch throw, so the response must be checked", "A four oh four is an answer"],
      [
        "The page has 4 states, drawn by one function",
        "the page has four states: empty, loading, error and showing a forecast",
      ],
    ],
    progress: [["Showed a 5-day forecast for Madrid", "it shows all five days", "Type Madrid"]],
    blockers: [
      [
        "GitHub reported the API key as exposed, and it needs a server to hide it",
        "I got an email from GitHub saying that it's exposed",
      ],
    ],
    milestone: ["Forecast fetched and shown", "You've reached the second milestone, forecast fetched and shown"],
    objectives: [
      [
        0,
        "bad spelling, no wifi and a slow connection each show something different",
        "Bad spelling, wifi off, and the slow setting",
      ],
    ],
    report: {
      progress: [["José fixed the pending promise on his own.", "I had await on the fetch but not on the JSON"]],
      topics: [
        [
          "We covered failed requests and where a secret can live.",
          "fetch only throws when it gets no answer",
          "The key needs to live on a server",
        ],
      ],
      message: [["Well done for finding that bug yourself, José."]],
    },
  }),

  session("a deadline that moves", evalCase("changed-deadline"), {
    actionItems: [
      [
        "student",
        "Monday",
        "Rebuild the model as a pipeline",
        "I'll rebuild it as a pipeline",
        "Can we say Monday instead",
      ],
      ["mentor", "tomorrow", "Send the example notebook", "I'll send you my example notebook tomorrow"],
      [
        "student",
        null,
        "Chart precision and recall at each threshold",
        "Could you plot precision and recall against the threshold",
      ],
    ],
    earlier: [
      ["done", "I got the baseline model running on Sunday"],
      ["open", "I haven't touched the README"],
    ],
    topics: [
      [
        "Scaling before the split leaks the test set, which a pipeline prevents",
        "the test set has had a say in the scaling",
      ],
    ],
    progress: [
      [
        "Says the baseline has run since Sunday, with a recall of 0.62",
        "I got the baseline model running on Sunday. Recall is 0.62",
      ],
    ],
    blockers: [["Has no way yet to choose a threshold", "I'm stuck on the threshold"]],
    milestone: ["Baseline model running", "I got the baseline model running"],
    objectives: [[2, "a threshold can be chosen from the chart", "we'll choose it together from the picture"]],
    report: {
      progress: [
        ["Theo has a baseline that finds 62% of those who cancelled.", "Recall is 0.62 for the people who cancelled"],
      ],
      message: [["A solid start. Take until Monday for the pipeline.", "Monday is fine"]],
    },
  }),

  session("suggestions that are declined", evalCase("declined-suggestion"), {
    actionItems: [
      [
        "student",
        "by Sunday",
        "Turn the screens into a clickable prototype",
        "I'm going to link the screens into a clickable prototype by Sunday",
      ],
      ["mentor", "on Friday", "Share the usability test script", "I'll share my usability test script on Friday"],
    ],
    earlier: [["done", "I finished the wireframes, all eight screens"]],
    topics: [["A fixed task of buying the same 2 things avoids a changing total", "everyone buys the same two things"]],
    progress: [
      ["Drew all 8 screens; the checkout took 3 attempts", "all eight screens. The checkout took three tries"],
    ],
    milestone: ["Wireframes drawn", "I finished the wireframes"],
    objectives: [[0, "a tester can tap through from the first screen to the last"]],
    report: {
      progress: [["Amara completed eight wireframes.", "I finished the wireframes, all eight screens"]],
      topics: [["We simplified the basket for testing.", "draw that one basket"]],
      message: [["The pickup time is much clearer now. Keep the prototype simple."]],
    },
  }),

  session("unnamed speakers", evalCase("numbered-speakers"), {
    actionItems: [
      [
        "unclear",
        "by Friday",
        "Build an affinity map from the interview notes",
        "I'll build the affinity map by Friday",
      ],
      ["unclear", "tomorrow", "Send the board template", "I'll send you my board template tomorrow"],
    ],
    earlier: [["done", "I finished all five interviews"]],
    topics: [
      [
        "People mind uncertainty about a free machine more than the price",
        "They mind not knowing if a machine will be free",
      ],
    ],
    blockers: [["There are 40 pages of notes to sort", "I have forty pages of notes"]],
    milestone: ["Five interviews done", "I finished all five interviews"],
    report: { progress: [["All 5 interviews are complete.", "I finished all five interviews"]] },
  }),

  session("a session in Spanish", evalCase("session-in-spanish"), {
    actionItems: [
      ["student", "para el viernes", "Convertir la columna de fechas", "Voy a convertir las fechas para el viernes"],
      ["mentor", "mañana", "Enviar una guía de gráficos", "Yo te mando mañana una guía de gráficos"],
    ],
    topics: [["Al convertir fechas hay que indicar que el día va primero", "indicar que el día va primero"]],
    progress: [["Lucía cargó los datos y eliminó los duplicados", "Ya cargué los datos y quité los viajes duplicados"]],
    blockers: [["Las fechas se cargan como texto", "las fechas salen como texto"]],
    objectives: [[0, "los viajes se pueden agrupar por mes", "no puedo agrupar por mes"]],
    report: {
      progress: [["Los datos ya están cargados y sin duplicados.", "Ya cargué los datos"]],
      message: [["Buen trabajo con la limpieza, Lucía."]],
    },
  }),

  session("a mentor's rough notes", example("post-session", "Maya Okafor", ROUGH_NOTES), {
    actionItems: [
      ["student", "by Friday", "Rebuild the pipeline", "Maya to rebuild the pipeline by Friday"],
      ["unclear", "tomorrow", "Send the time zone snippet", "I'll send the time zone snippet tomorrow"],
    ],
    earlier: [
      ["done", "finished cleaning the loyalty data"],
      ["done", "baseline running, recall 0.3"],
      ["open", "data dictionary not started"],
    ],
    topics: [
      ["Stratified folds, which she knew from Kaggle", "went over stratified folds, she had seen them on Kaggle"],
    ],
    progress: [["The baseline reaches a recall of 0.3", "baseline running, recall 0.3 with the cutoff"]],
    report: {
      progress: [
        ["Cleaning is finished and leaves 1840 customers.", "finished cleaning the loyalty data, 1,840 customers left"],
      ],
    },
  }),
];
