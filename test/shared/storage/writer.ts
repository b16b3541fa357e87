// A second process for the file store's tests: `writer.ts HOME ACTION [ARGUMENT]`.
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
  dieStaged: () =>
    withStagedFile(join(home, "records/runs/a.json"), "content", async () => process.kill(process.pid, "SIGKILL")),
  die: () => withLock(join(home, "records/runs/a.json"), () => process.kill(process.pid, "SIGKILL")),
};
await actions[action]();
