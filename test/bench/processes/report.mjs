// This folder is plain JavaScript, so that no loader's start-up is measured.
import { existsSync, readFileSync, writeSync } from "node:fs";

export const nowMs = () => Number(process.hrtime.bigint()) / 1e6;

/** On Linux `maxRSS` starts at the parent process's size, so the figure is read from /proc. */
function peakBytes() {
  if (!existsSync("/proc/self/status")) return process.resourceUsage().maxRSS * 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) * 1024;
}

export function reportAndExit(findings) {
  writeSync(1, `${JSON.stringify({ ...findings, peakBytes: peakBytes() })}\n`);
  process.exit();
}
