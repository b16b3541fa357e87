import { AppError } from "../../../shared/base/errors.ts";
import { escapeMarkdown } from "../../../shared/base/markdown.ts";
import { OFFLINE_MODEL } from "../../../shared/base/names.ts";
import { plural } from "../../../shared/base/text.ts";
import { listTurns } from "../../../shared/base/wording.ts";
import { checkNotes } from "../../../shared/checks/any-notes/check-notes.ts";
import { judgeClaims } from "../../../shared/eval/judge-claims.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import type { CommandContext } from "../context.ts";
import { readInputBytes, readNotesFile } from "../input.ts";

export async function checkCommand(
  context: CommandContext,
  options: { transcript: string; notes: string; json?: boolean },
): Promise<number> {
  const { terminal, signal } = context;
  if (options.transcript === "-" && options.notes === "-") {
    throw new AppError(
      "invalid_request",
      "Only one of --transcript and --notes can come from standard input. Give a file for the other.",
    );
  }
  const { turns } = readTranscript(await readInputBytes(context, options.transcript));
  let check = checkNotes(await readNotesFile(context, options.notes), turns);
  if (check.claims.length === 0) {
    throw new AppError(
      "invalid_request",
      `${options.notes} holds no claims to check. Write one on each line or bullet.`,
    );
  }
  const { model } = context.settings();
  if (model !== OFFLINE_MODEL) {
    const services = await context.services();
    terminal.progress("Asking the judge…");
    check = await judgeClaims(check, turns, { model: await services.model(), prompts: services.prompts, signal });
  }

  const flagged = check.claims.filter((claim) => claim.flagged).length;
  if (options.json) terminal.printJson(check);
  else {
    const lines = check.claims.flatMap(({ text, flagged, reasons, turns: cited }) => [
      `- ${flagged ? "⚠ " : ""}${escapeMarkdown(text)}${cited.length > 0 ? ` (${listTurns(cited)})` : ""}`,
      ...reasons.map(({ message }) => `  > ${escapeMarkdown(message)}`),
    ]);
    const by =
      model === OFFLINE_MODEL
        ? "code alone, which cannot see meaning: an unflagged claim may still be wrong"
        : `code and ${model}`;
    terminal.printMarkdown(
      [...lines, "", `${plural(check.claims.length, "claim")}, ${flagged} flagged. Checked by ${by}.`].join("\n"),
    );
  }
  return flagged > 0 ? 1 : 0;
}
