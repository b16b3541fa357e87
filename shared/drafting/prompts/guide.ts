import { dataFileError } from "../../base/data-file.ts";
import { fold, withoutControls } from "../../base/text.ts";

export type Milestone = { name: string; percent: number };
export type Project = { name: string; text: string; milestones: Milestone[]; blockers: string[] };
export type Guide = { name: string; overview: string; projects: Project[] };

/** `# Path`, an overview, then `## Project` sections with a `### Milestones` table and `### Common blockers`. */
export function parseGuide(path: string, markdown: string): Guide {
  const guide: Guide = { name: "", overview: "", projects: [] };
  let part = "";
  let inCode = false;

  for (const [index, line] of withoutControls(markdown).replaceAll("\u00a0", " ").split("\n").entries()) {
    const mistake = (what: string): Error => dataFileError(path, index + 1, what);
    if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
    const [, hashes = "", title = ""] = (!inCode && /^ {0,3}(#{1,6})\s+(.*)/.exec(line.trimEnd())) || [];
    const project = guide.projects.at(-1);

    if (!guide.name) {
      if (hashes === "#") guide.name = title;
      else if (line.trim()) throw mistake('a guide starts with its path\'s name, such as "# Data Science".');
    } else if (hashes === "##") {
      guide.projects.push({ name: title, text: "", milestones: [], blockers: [] });
      part = "";
    } else if (!project) {
      guide.overview += `${line}\n`;
    } else {
      project.text += `${line}\n`;
      if (hashes) part = fold(title);
      else if (part.includes("milestone") && line.includes("|")) addMilestone(project.milestones, line, mistake);
      else if (part.includes("blocker")) addBlocker(project.blockers, line);
    }
  }
  if (!guide.name)
    throw dataFileError(path, 1, 'the guide is empty. Start it with its path\'s name, such as "# Data Science".');
  const projects = guide.projects.map((project) => ({ ...project, text: project.text.trim() }));
  return { name: guide.name, overview: guide.overview.trim(), projects };
}

function addMilestone(milestones: Milestone[], row: string, mistake: (what: string) => Error): void {
  const cells = row
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll("**", "").trim())
    .filter(Boolean);
  const [name, progress] = [cells[0], cells.at(-1)];
  const isRule = cells.every((cell) => /^:?-+:?$/.test(cell));
  const isHeader = milestones.length === 0 && /^milestones?$/.test(fold(name ?? ""));
  if (!name || isRule || isHeader) return;

  const percent = Number(/^(\d+(?:[.,]\d+)?)\s*%?$/.exec(progress ?? "")?.[1]?.replace(",", "."));
  if (cells.length < 2 || !(percent <= 100)) {
    throw mistake(
      'under the header "| Milestone | Progress |", each row ends in a percentage, such as "| Data cleaned | 25% |".',
    );
  }
  if (percent < (milestones.at(-1)?.percent ?? 0)) {
    throw mistake("progress is the total reached so far, so it cannot fall from one milestone to the next.");
  }
  milestones.push({ name, percent });
}

function addBlocker(blockers: string[], line: string): void {
  const bullet = /^(?:[-*+•]|\d+[.)])\s+(.*)/.exec(line)?.[1];
  if (bullet) blockers.push(bullet.replaceAll("**", "").trim());
  else if (/^\s+\S/.test(line) && blockers.length > 0) blockers.push(`${blockers.pop()} ${line.trim()}`);
}

/**
 * The item of that name, in any case. Failing that, the only one whose name is part of `sought`, as in "Project 2:
 * Portfolio site".
 */
export function findNamed<Item extends { name: string }>(
  items: readonly Item[],
  sought: string | undefined,
): Item | undefined {
  const wanted = fold(sought ?? "");
  if (!wanted) return undefined;
  const within = items.filter(({ name }) => ` ${wanted} `.includes(` ${fold(name)} `));
  return within.find(({ name }) => fold(name) === wanted) ?? (within.length === 1 ? within[0] : undefined);
}
