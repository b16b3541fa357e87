import { describe, expect, it } from "vitest";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { changeRun, deleteRun, getRun, listRuns } from "../../../shared/runs/run-store.ts";
import { updateRecord } from "../../../shared/storage/records.ts";
import { deadlineOf, runOnce, testServices } from "../../support/services.ts";

const brief = (services, student = "Maya Okafor") => runOnce(services, "pre-session", { student });

const overwrite = ({ records }, collection, key, fields) =>
  updateRecord(records, collection, key, (stored) => ({ ...stored, value: { ...stored.value, ...fields } }));

describe("a stored run", () => {
  it.each([{ status: "Maya's secret" }, { student: null }, { output: { draft: 1 } }, { v: undefined }])(
    "with %j is named as damaged without its content, hides no other run, and can be deleted",
    async (damage) => {
      const services = testServices();
      const [sound, { id }] = [await brief(services), await brief(services)];
      await overwrite(services, "runs", id, damage);

      await expect(getRun(services, id)).rejects.toMatchObject({
        code: "unreadable_record",
        message: `The stored record ${id} is damaged. Restore it from a backup, or run mentor doctor to see how to remove it.`,
      });
      expect((await listRuns(services, {}, { limit: 10 })).items.map((run) => run.id)).toEqual([sound.id]);
      await deleteRun(services, id);
      await expect(getRun(services, id)).rejects.toMatchObject({ code: "run_not_found" });
    },
  );

  it("keeps a field that this release does not know when it is changed", async () => {
    const services = testServices();
    const { id } = await brief(services);
    await overwrite(services, "runs", id, { addedLater: "kept" });
    await changeRun(services, id, (run) => ({ ...run, attempt: 9 }));
    expect((await services.records.get("runs", id)).value).toMatchObject({ addedLater: "kept", attempt: 9 });
  });
});

describe("a stored student", () => {
  it("whose saved notes are damaged gets a brief that says so, and the others get theirs", async () => {
    const services = testServices();
    const run = await runOnce(services, "post-session", {
      student: "Maya Okafor",
      attendance: "cancelled",
      date: "yesterday",
    });
    const { sessionId } = await approveRun(services, run.id, {}, deadlineOf(services));
    await overwrite(services, `sessions.${run.student.id}`, sessionId, { content: { lines: [{ kind: "todo" }] } });

    expect((await brief(services)).warnings).toContainEqual(expect.objectContaining({ code: "incomplete" }));
    expect((await brief(services, "José")).status).toBe("completed");
  });
});
