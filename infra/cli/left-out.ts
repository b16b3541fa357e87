import { plural } from "../../shared/base/text.ts";
import type { Terminal } from "./terminal.ts";

/** A list that passes over a damaged record must not look complete. */
export function noteLeftOut(terminal: Terminal, count: number, noun: string): void {
  if (count > 0) terminal.note(`This leaves out ${plural(count, noun)} that cannot be read. Run mentor doctor.`);
}
