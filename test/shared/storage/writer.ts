// A second process for the file store's tests: `writer.ts HOME ACTION [ARGUMENT]`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { systemClock } from "../../../shared/base/clock.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { updateRecord } from "../../../shared/storage/records.ts";
import { withLock, withStagedFile } from "../../../shared/storage/safe-files.ts";

const [home, action, argument] = process.argv.slice(2);
const store = fileRecords(home, systemClock);

const actions = {
  async count() {
    for (let n = 0; n < Number(argument); n++) {
      await updateRecord(store, "runs", "a", (current) => ({ value: (current?.value ?? 0) + 1, createdAt: 1 }));
    }
  },
  async grow() {
    const big = () => ({ value: "x".repeat(Number(argument)), createdAt: 1 });
    await updateRecord(store, "runs", "a", big).catch((error) => process.stdout.write(error.code));
  },
  // The store asks the clock under its lock, after it has staged the new file.
  dieWriting() {
    const isLocked = () => existsSync(join(home, "records/runs/a.json.lock"));
    const now = () => (isLocked() ? process.kill(process.pid, "SIGKILL") : Date.now());
    return fileRecords(home, { now }).put("runs", "a", { value: "content", createdAt: 1 }, undefined);
  },
  dieStaged: () =>
    withStagedFile(join(home, "records/runs/a.json"), "content", async () => process.kill(process.pid, "SIGKILL")),
  die: () => withLock(join(home, "records/runs/a.json"), () => process.kill(process.pid, "SIGKILL")),
};
await actions[action]();
