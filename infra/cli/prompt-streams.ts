import { Writable } from "node:stream";
import type { CommandContext } from "./context.ts";

/** Where one Inquirer prompt reads and draws. A prompt ends its output, so each gets its own in front of standard error. */
export function promptStreams({ stdin, stderr, signal }: CommandContext) {
  const output = new Writable({
    write(chunk, _encoding, done) {
      stderr.write(String(chunk));
      done();
    },
  });
  // Inquirer needs the width to redraw a line that wraps.
  return { input: stdin, output: Object.assign(output, { columns: stderr.columns }), signal };
}
