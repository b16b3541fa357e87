import { dayInWords, type When } from "../../base/dates.ts";
import type { Attendance } from "../../base/names.ts";
import type { Item } from "../../students/items.ts";

export type Task = Pick<Item, "owner" | "text" | "due">;

/** Everything that a recap can say. Whatever is given here may be read by the student. */
export type RecapContent = {
  studentName: string;
  mentorName?: string;
  date: string;
  /** The date is still to come, as when a session is cancelled in advance. */
  isAhead: boolean;
  attendance: Attendance;
  message?: string;
  /** Agreed in this session. */
  tasks: Task[];
  /** Agreed before it, and still open. */
  earlierTasks: Task[];
  next?: When;
  timeZone: string;
};

const OPENINGS: Record<Attendance, (day: string, isAhead: boolean) => string> = {
  held: (day) => `Here is a recap of our session on ${day}.`,
  "no-show": (day) => `I'm sorry we missed each other on ${day}. I hope all is well with you.`,
  cancelled: (day, isAhead) =>
    `Our session on ${day} ${isAhead ? "won't" : "didn't"} go ahead. We'll pick up where we left off.`,
  "late-cancelled": (day, isAhead) =>
    `I'm sorry we ${isAhead ? "can't" : "couldn't"} meet on ${day}. I hope all is well with you.`,
  rescheduled: (day) => `Our session on ${day} has been moved. We'll pick up where we left off.`,
};

const TASK_TITLES: [Task["owner"], now: string, earlier: string][] = [
  ["student", "Your tasks", "Still on your list"],
  ["mentor", "My tasks", "Still on my list"],
  ["unclear", "Other tasks", "Also still open"],
];

/** The first word of a name, unless that is a title or a surname, as in `Dr. Rao` or `Okafor, Maya`. */
const firstName = (name: string): string => /^\S*[^\s.,](?= )/.exec(name)?.[0] ?? name;

function taskList(title: string, tasks: Task[]): string | undefined {
  const lines = tasks.map(({ text, due }) => `- ${text}${due ? ` (by ${dayInWords(due)})` : ""}`);
  return lines.length > 0 ? [`${title}:`, ...lines].join("\n") : undefined;
}

function nextSessionText({ next, timeZone, attendance }: RecapContent): string | undefined {
  if (!next) return attendance === "held" ? undefined : "Let me know when you would like to meet next.";
  const time = next.time ? ` at ${next.time} (${timeZone.replaceAll("_", " ")} time)` : "";
  return `Our next session is on ${dayInWords(next.date)}${time}.`;
}

export const recapSubject = ({ attendance, date }: RecapContent): string =>
  `${attendance === "held" ? "Recap of our" : "About our"} session on ${dayInWords(date)}`;

/** Plain text, as for an email. */
export function recapText(content: RecapContent): string {
  const { studentName, mentorName, date, attendance, message, tasks, earlierTasks } = content;
  const lists = TASK_TITLES.flatMap(([owner, now, earlier]) => {
    const isTheirs = (task: Task): boolean => task.owner === owner;
    return [taskList(now, tasks.filter(isTheirs)), taskList(earlier, earlierTasks.filter(isTheirs))];
  });
  return [
    `Hi ${firstName(studentName)},`,
    OPENINGS[attendance](dayInWords(date), content.isAhead),
    message,
    ...lists,
    nextSessionText(content),
    mentorName ? `Best wishes,\n${mentorName}` : "Best wishes",
  ]
    .filter(Boolean)
    .join("\n\n");
}
