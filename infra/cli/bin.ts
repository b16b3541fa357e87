#!/usr/bin/env node
import { SECOND } from "../../shared/base/clock.ts";
import { AppError, systemCodeOf } from "../../shared/base/errors.ts";
import { userDataFolder } from "../../shared/wiring/setting-sources.ts";
import { main } from "./main.ts";

// The first Ctrl-C lets a run record how it ended, and a later one ends the process. npm may forward one twice.
// The listeners are never removed, because proper-lockfile re-raises a signal if its own listener is the only one.
const interrupt = new AbortController();
let firstAt = Number.POSITIVE_INFINITY;
for (const name of ["SIGINT", "SIGTERM"]) {
  process.on(name, () => {
    if (Date.now() - firstAt > SECOND) process.exit(130);
    firstAt = Math.min(firstAt, Date.now());
    interrupt.abort(new AppError("interrupted", "The command was stopped before it finished. Run it again."));
  });
}

// A reader such as `head` may leave early; the work still finishes.
process.stdout.on("error", (error) => {
  if (systemCodeOf(error) === "EPIPE") return;
  process.stderr.write(`The output could not be written (${systemCodeOf(error)}). Drafts are kept: see mentor runs.\n`);
  process.exit(1);
});

const { stdin, stdout, stderr, env } = process;
process.exitCode = await main(process.argv.slice(2), {
  stdin,
  stdout,
  stderr,
  env,
  cwd: process.cwd(),
  defaultHome: userDataFolder(),
  signal: interrupt.signal,
});
