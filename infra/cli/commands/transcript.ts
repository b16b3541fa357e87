import { plural } from "../../../shared/base/text.ts";
import { clockTime } from "../../../shared/base/wording.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import type { CommandContext } from "../context.ts";
import { readInputBytes } from "../input.ts";

export async function transcriptCommand(
  context: CommandContext,
  path: string,
  options: { json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const transcript = readTranscript(await readInputBytes(context, path));
  if (options.json) {
    terminal.printJson(transcript);
    return 0;
  }
  const { format, turns, chars, fingerprint, warnings } = transcript;
  const speakers = [...new Set(turns.flatMap(({ speaker }) => speaker ?? []))];
  const summary = [
    `Format:      ${format}`,
    `Speakers:    ${speakers.join(", ") || "none named"}`,
    `Length:      ${plural(turns.length, "turn")}, ${plural(chars, "character")}`,
    `Fingerprint: ${fingerprint}`,
    ...warnings.map(({ message }) => `Warning:     ${message}`),
  ];
  const lines = turns.map(({ speaker, text, start }, at) => {
    const time = start === undefined ? "" : ` ${clockTime(start)}`;
    return `[${at + 1}]${time} ${speaker === null ? "" : `${speaker}: `}${text}`;
  });
  terminal.print([...summary, "", ...lines].join("\n"));
  return 0;
}
