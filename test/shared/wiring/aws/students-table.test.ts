import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { systemClock } from "../../../../shared/base/clock.ts";
import { AppError } from "../../../../shared/base/errors.ts";
import { stackStudentsTable, studentsTableFor } from "../../../../shared/wiring/aws/students-table.ts";
import { recordsTable } from "../../../../shared/wiring/aws/tables.ts";
import { startDynamo } from "../../../stand-ins/dynamo.ts";

let dynamo;
beforeAll(async () => {
  dynamo = await startDynamo();
});
afterAll(() => dynamo.close());
beforeEach(() => void vi.stubEnv("AWS_ENDPOINT_URL", dynamo.endpoint));
afterEach(() => vi.unstubAllEnvs());

const table = (name) => recordsTable(name, systemClock);
const onLaptop = (runs) => studentsTableFor(runs, table(runs), systemClock);
const inStack = (students, runs) => stackStudentsTable(students, table(runs), systemClock);
const add = (store, key) => store.put("students", key, { value: key, createdAt: 1 }, undefined);
const keysIn = async (store) => (await store.list("students", { limit: 9 })).items.map(({ key }) => key);

test("a laptop that names only the runs table shares the stack's students", async () => {
  const [runs, students] = [await dynamo.newTable("runs"), await dynamo.newTable("students")];
  await add(inStack(students, runs), "a");
  await add(onLaptop(runs), "b");
  expect([await keysIn(table(students)), await keysIn(table(runs))]).toEqual([["b", "a"], []]);
});

test("it does so before any of the stack's functions has run, and says to deploy if there is no students table", async () => {
  const runs = await dynamo.newTable("runs", "mentor-desk-Runs1A2B3C4D-QX7Z0EXAMPLE");
  await expect(add(onLaptop(runs), "a")).rejects.toThrow(/mentor-desk-students.*cdk deploy/);
  const students = await dynamo.newTable("students", "mentor-desk-students");
  await add(onLaptop(runs), "a");
  expect(await keysIn(inStack(students, runs))).toEqual(["a"]);
});

test("with no stack, the students are kept in the runs table", async () => {
  const runs = await dynamo.newTable("runs");
  await add(onLaptop(runs), "a");
  expect(await keysIn(table(runs))).toEqual(["a"]);
});

test("a function writes the pointer once, and tries again after a failure", async () => {
  const runs = table(await dynamo.newTable("runs"));
  const students = await dynamo.newTable("students");
  const put = vi.spyOn(runs, "put").mockRejectedValueOnce(new AppError("storage_unavailable", "Try again."));
  const store = stackStudentsTable(students, runs, systemClock);
  await expect(add(store, "a")).rejects.toMatchObject({ code: "storage_unavailable" });
  await add(store, "a");
  expect(await keysIn(stackStudentsTable(students, runs, systemClock))).toEqual(["a"]);
  expect(put).toHaveBeenCalledTimes(2);
});
