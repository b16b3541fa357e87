import { AppError, type Notice } from "../base/errors.ts";

const EXPORT_INSTEAD = "Export the transcript from your meeting tool as .vtt, .srt, .txt, .docx or .pdf.";

export const unsupported = (seemsToBe: string, wayOut: string = EXPORT_INSTEAD): AppError =>
  new AppError("unsupported_format", `This seems to be ${seemsToBe}. ${wayOut}`);

export const tooLarge = (what: string): AppError =>
  new AppError("too_large", `${what}. Give the transcript of one session, as .vtt or .txt.`);

export const CHAT_WARNING: Notice = {
  code: "chat_not_speech",
  message: "This looks like the meeting's typed chat, not its speech. Check that it is the file you meant.",
};

/** Quotes labels for a message: the first four, each cut to 60 characters. */
export const quoted = (labels: readonly string[]): string =>
  labels
    .slice(0, 4)
    .map((label) => `"${label.slice(0, 60)}"`)
    .join(", ") + (labels.length > 4 ? ` and ${labels.length - 4} more` : "");
