import { isTransient } from "../../../shared/base/errors.ts";
import { groupBy } from "../../../shared/base/group-by.ts";
import { plural } from "../../../shared/base/text.ts";
import { unknownForm } from "../../../shared/drafting/forms/forms.ts";
import { findNamed, type Guide } from "../../../shared/drafting/prompts/guide.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { bookingProblems } from "../../../shared/students/booked.ts";
import type { StudentFacts } from "../../../shared/students/facts.ts";
import { nameKey } from "../../../shared/students/match.ts";
import { readRate } from "../../../shared/students/rate.ts";
import type { Session } from "../../../shared/students/session.ts";
import { isNotionStore } from "../../../shared/students/sources/notion/store.ts";
import type { Unused } from "../../../shared/students/sources/notion/students/index.ts";
import type { RosterEntry, StudentStore } from "../../../shared/students/store.ts";
import { type Check, failed, ok, warning } from "./check.ts";

/** `guides` is undefined when the prompts could not be loaded, and no path or form is then judged. */
type StudentCheckOptions = {
  services: Services;
  guides?: Guide[];
  signal: AbortSignal;
  onProgress(text: string): void;
};
type Finding = [code: string, message: string];

const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");

export async function checkStudents(options: StudentCheckOptions): Promise<Check[]> {
  const { services, signal, onProgress } = options;
  const store = await services.openStore({ signal });
  const roster = await store.roster();
  const checks = [await rosterCheck(store, roster, services), ...duplicateNames(roster)];
  for (const [at, student] of roster.entries()) {
    signal.throwIfAborted();
    onProgress(`Checking student ${at + 1} of ${roster.length}`);
    try {
      const findings = await findingsOn(student, store, options);
      checks.push(...findings.map(([code, message]) => warning(student.name, code, message)));
    } catch (error) {
      const check = failed(student.name, error);
      checks.push(check);
      if (check.status !== "failed" || !isTransient(check.code)) continue;
      const left = roster.length - at - 1;
      if (left > 0) checks.push(warning("students", "not_checked", `${plural(left, "more student")} went unchecked.`));
      break;
    }
  }
  return checks;
}

const WHERE: Record<Services["profile"], string> = {
  example: "in the students file",
  own: "of your own",
  notion: "in Notion",
};

async function rosterCheck(store: StudentStore, roster: RosterEntry[], { profile }: Services): Promise<Check> {
  const [database] = isNotionStore(store) ? (await store.unused()).databases : [];
  const found = `${plural(roster.length, "student")} ${WHERE[profile]}.`;
  if (roster.length > 0) return ok("students", found);
  const fix =
    database === undefined
      ? "Add one with mentor students add, mentor students import or mentor new-student."
      : `If they are the rows of "${database}", set NOTION_ROOT to the link of that database.`;
  return warning("students", "no_students", `${found} ${fix}`);
}

function duplicateNames(roster: RosterEntry[]): Check[] {
  const byName = groupBy(roster, ({ name }) => nameKey(name));
  return [...byName.values()].flatMap(([first, ...others]) => {
    if (others.length === 0) return [];
    const ids = [first, ...others].map(({ id }) => id);
    const fix = `Rename them, or ask for each by ID: ${ids.join(", ")}.`;
    return warning(first.name, "duplicate_name", `Duplicate name: ${ids.length} students have it. ${fix}`);
  });
}

async function findingsOn(student: RosterEntry, store: StudentStore, on: StudentCheckOptions): Promise<Finding[]> {
  const [record, notes, unused] = await Promise.all([
    store.student(student),
    store.sessions(student, { reread: "working" }),
    isNotionStore(store) ? store.unused(student.recordId) : undefined,
  ]);
  const unknown = unknownForm(on.services.prompts, record.facts.form);
  const findings = [
    ...record.warnings.map(({ code, message }): Finding => [code, message]),
    ...(on.guides ? guideFindings(record.facts, on.guides) : []),
    ...(on.guides && unknown ? [[unknown.code, unknown.message] satisfies Finding] : []),
    ...unreadableFacts(record.facts, notes.sessions, on.services),
    ...(unused ? unusedFindings(unused) : []),
  ];
  const isExplained = unused?.pages.some(({ reason }) => reason === "ambiguous_date");
  if (record.incomplete || (notes.incomplete && !isExplained) || notes.sessions.some(({ incomplete }) => incomplete)) {
    const where = record.incomplete ? "Their page" : "Their notes";
    const fix = isNotionStore(store)
      ? "Share any synced or related pages with the connection, and finish any half-saved approval."
      : "Restore or remove the session that cannot be read.";
    findings.push(["incomplete", `${where} could be read only in part. ${fix}`]);
  }
  return findings;
}

function guideFindings({ path, currentProject }: StudentFacts, guides: Guide[]): Finding[] {
  const paths = quoted(guides.map(({ name }) => name));
  if (!path) return [["no_path", `They have no Path, so drafts use no guide. Set it to one of ${paths}.`]];
  const guide = findNamed(guides, path);
  if (!guide) {
    const fix = `Use one of ${paths}, or add a guide to paths/ in your MENTOR_PROMPTS folder.`;
    return [["no_guide", `The path "${path}" has no guide. ${fix}`]];
  }
  if (guide.projects.length === 0 || findNamed(guide.projects, currentProject)) return [];
  const fix = `Set Current project to one of ${quoted(guide.projects.map(({ name }) => name))}.`;
  return currentProject
    ? [["unknown_project", `The project "${currentProject}" is not in the ${guide.name} guide. ${fix}`]]
    : [["no_project", `They have no current project, so drafts show no progress. ${fix}`]];
}

function unreadableFacts(facts: StudentFacts, sessions: Session[], { clock, timeZone }: Services): Finding[] {
  const problems = bookingProblems({ facts, sessions }, { now: clock.now(), timeZone });
  const findings = problems.map(({ code, message }): Finding => [code, message]);
  if (facts.rate && !readRate(facts.rate))
    findings.push(["unreadable_rate", `"Rate: ${facts.rate}" cannot be read. Write it like 35, £35 or 40 EUR/hour.`]);
  return findings;
}

const SKIPPED_PAGE = {
  no_date: "has no date in its title, so it is not read. If it is a session, add one like 2026-12-22.",
  ambiguous_date: "has an ambiguous date, so it is not read. Write the date like 2026-12-22.",
};

function unusedFindings({ pages, databases, sessionLength }: Unused): Finding[] {
  const findings = pages.map(({ title, reason }): Finding => [reason, `The page "${title}" ${SKIPPED_PAGE[reason]}`]);
  for (const title of databases) {
    const fix = "If it holds sessions, move them onto the student's page.";
    findings.push(["unread_database", `The database "${title}" on their page is not read. ${fix}`]);
  }
  if (sessionLength) {
    const message = `"Session length: ${sessionLength}" cannot be read. Write it in minutes, from 5 to 480.`;
    findings.push(["unreadable_session_length", message]);
  }
  return findings;
}
