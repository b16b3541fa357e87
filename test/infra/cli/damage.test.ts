import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY, systemClock } from "../../../shared/base/clock.ts";
import { addDays } from "../../../shared/base/dates.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import * as safeFiles from "../../../shared/storage/safe-files.ts";
import { testCli } from "../../support/cli.ts";

const TRANSCRIPT = `Sam: ${"Today we went through the notebook and fixed the split together. ".repeat(9)}\nAda: ${"I will rerun the model and write down the scores by Friday. ".repeat(9)}`;

const rewrite = (change) => (path) =>
  writeFileSync(path, JSON.stringify(change(JSON.parse(readFileSync(path, "utf8")))));
const HARMS = {
  "cut short": (path) => truncateSync(path, 30),
  "of the wrong shape": rewrite((file) => ({ ...file, value: "?" })),
  "of a newer format": rewrite((file) => ({ ...file, value: { ...file.value, v: file.value.v + 1 } })),
  "in a newer kind of file": rewrite((file) => ({ ...file, v: 2 })),
  "not a file"(path) {
    rmSync(path);
    mkdirSync(path);
  },
};

async function setUp() {
  const { mentor, home, cwd } = testCli({ MENTOR_PROFILE: "own" });
  const json = async (...args) => (await mentor([...args, "--json"], { stdin: TRANSCRIPT })).json();
  const draft = (date, ...more) =>
    json("post-session", "--student", "Ada", "--transcript", "-", "--date", date, ...more);
  const { id: ada } = await json("students", "add", "Ada Lee");
  const pathOf = (name) => join(home, "records", `${name}.json`);
  const names = () =>
    readdirSync(join(home, "records"), { recursive: true }).flatMap(
      (name) => /^(.*)\.json$/.exec(name.replaceAll("\\", "/"))?.[1] ?? [],
    );
  const named = async () =>
    (await json("doctor")).checks.filter(({ code }) => code === "unreadable_record").map(({ subject }) => subject);
  return { mentor, json, draft, home, cwd, ada, pathOf, names, named };
}

describe.each(Object.entries(HARMS))("records that are %s", (how, harm) => {
  test("stop no other work, are named by doctor, and can be removed", async () => {
    const { mentor, json, draft, home, ada, pathOf, names, named } = await setUp();
    await json("approve", (await draft("2026-01-05")).id);
    await draft("2026-01-12");
    const dismissal = { value: { v: 2, dismissed: true }, createdAt: 1 };
    await fileRecords(home, systemClock).put("dismissed", "entry", dismissal, undefined);
    const harmed = names().filter((name) => name !== `students/${ada}`);
    const kinds = ["runs", "inputs", "sessions", "bookings", "dismissed", "approvals", "claims", "fingerprints"];
    expect(harmed.map((name) => name.split(/[./]/)[0])).toEqual(expect.arrayContaining(kinds));
    for (const name of harmed) harm(pathOf(name));
    const contents = () => harmed.map((name) => readFileSync(pathOf(name), "utf8"));
    const before = how.includes("newer") && contents();
    expect((await named()).sort()).toEqual(harmed.toSorted());

    const { id } = await draft("2026-01-19");
    expect((await json("approve", id)).sessionId).toBeDefined();
    expect((await json("runs")).map((run) => run.id)).toEqual([id]);
    expect((await mentor(["week"])).code).toBe(0);
    expect(await json("students", "show", "Ada")).toMatchObject({ sessions: [{}], warnings: [{ code: "incomplete" }] });
    if (before) expect(contents()).toEqual(before);

    // Removing a run removes its transcript too.
    for (const name of (await named()).sort()) expect((await mentor(["doctor", "--remove", name])).code).toBe(0);
    expect(await named()).toEqual([]);
  });

  test("do not take a student off the roster unseen, and removing the student keeps their sessions", async () => {
    const { mentor, json, draft, ada, pathOf, named } = await setUp();
    await json("approve", (await draft("2026-01-05")).id);
    harm(pathOf(`students/${ada}`));
    expect((await mentor(["students"])).stderr).toContain("1 student cannot be read");
    expect((await json("students", "show", "Ada")).error.message).toContain("mentor doctor");
    expect(await named()).toEqual([`students/${ada}`]);
    await mentor(["doctor", "--remove", `students/${ada}`]);
    expect((await json("students", "show", ada)).sessions).toHaveLength(1);
  });

  test("do not turn a saved approval into a failure, or outlive an erase", async () => {
    const { mentor, json, draft, ada, pathOf, names, named } = await setUp();
    const { id } = await draft("2026-01-05");
    harm(pathOf(`inputs/${id}`));
    const { code, stderr } = await mentor(["approve", id]);
    expect([code, stderr.includes("transcript was kept")]).toEqual([0, /newer|not a file/.test(how)]);
    for (const name of names()) if (/^(runs\/|sessions|students|bookings)/.test(name)) harm(pathOf(name));
    await json("students", "erase", ada, "--yes");
    expect(await named()).toEqual([]);
  });
});

test("an erase takes the expired runs that are still on the disk, and nobody else's", async () => {
  const { json, draft, names, pathOf } = await setUp();
  await json("students", "add", "Bo Chen");
  await draft("2026-01-05");
  const other = await json("post-session", "--student", "Bo", "--attendance", "cancelled");
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31 * DAY);
  onTestFinished(() => now.mockRestore());
  expect(await json("runs")).toEqual([]);
  expect((await json("students", "erase", "Ada", "--yes")).runs).toBe(1);
  expect(names().filter((name) => /Ada|notebook/.test(readFileSync(pathOf(name), "utf8")))).toEqual([]);
  now.mockRestore();
  expect((await json("runs")).map(({ id }) => id)).toEqual([other.id]);
});

test("lists and an erase say that they passed over records that cannot be read", async () => {
  const { mentor, json, draft, home, pathOf } = await setUp();
  HARMS["cut short"](pathOf(`runs/${(await draft("2026-01-05")).id}`));
  await fileRecords(home, systemClock).put("arrivals", "arr_1", { value: "?", createdAt: 1 }, undefined);
  expect((await mentor(["runs"])).stderr).toContain("leaves out 1 run that");
  expect((await mentor(["arrivals"])).stderr).toContain("leaves out 1 arrival that");
  expect((await json("students", "erase", "Ada", "--yes")).remains[0]).toContain("1 stored record that cannot be read");
});

test("one student's damaged bookings do not stop a holiday for the others", async () => {
  const { json, ada, pathOf } = await setUp();
  await json("students", "set", "Ada", "meets=Mondays 6 PM");
  const bo = await json("students", "add", "Bo Chen", "meets=Mondays 7 PM");
  HARMS["cut short"](pathOf(`bookings/${ada}`));
  const date = new Date(Date.now() + 2 * DAY).toISOString().slice(0, 10);
  const { error } = await json("week", "skip", date, "--until", addDays(date, 6));
  expect(error).toMatchObject({ code: "unreadable_record", message: expect.stringContaining("Ada Lee") });
  const { skipped } = await json("week", "--date", date);
  expect(skipped.map(({ studentId }) => studentId)).toEqual([bo.id]);
});

test("a student's first draft can still be approved after their damaged record is removed", async () => {
  const { mentor, json, draft, ada, pathOf } = await setUp();
  const { id } = await draft("2026-01-05");
  HARMS["cut short"](pathOf(`students/${ada}`));
  await mentor(["doctor", "--remove", `students/${ada}`]);
  expect((await json("approve", id)).sessionId).toBeDefined();
});

test("doctor gives no advice about Notion for a damaged session of the own store", async () => {
  const { json, draft, ada, pathOf } = await setUp();
  const { sessionId } = await json("approve", (await draft("2026-01-05")).id);
  HARMS["cut short"](pathOf(`sessions.${ada}/${sessionId}`));
  expect((await json("doctor")).checks.find(({ code }) => code === "incomplete").message).toContain(
    "Restore or remove",
  );
});

test("doctor does not remove a sound record", async () => {
  const { mentor, ada, pathOf } = await setUp();
  expect((await mentor(["doctor", "--remove", `students/${ada}`])).code).toBe(2);
  expect(existsSync(pathOf(`students/${ada}`))).toBe(true);
});

/** Starts `command`, and leaves the files as a kill would just before its first write to `collection`. */
async function killedAt(collection, command) {
  const { withStagedFile } = safeFiles;
  const spy = vi.spyOn(safeFiles, "withStagedFile");
  await new Promise((died) => {
    spy.mockImplementation((path, text, ...rest) => {
      if (path.split(/[\\/]/).at(-2) === collection) return new Promise(() => died(undefined));
      // An earlier process with this one's pid counts as gone.
      return withStagedFile(path, text.replace(/("holder":"\d+):\d+/, "$1:0"), ...rest);
    });
    void command();
  });
  spy.mockRestore();
}

test("a killed --approve is remembered, and is finished by a retry", async () => {
  const { mentor, json, draft } = await setUp();
  await killedAt("claims", () => draft("2026-01-05", "--approve", "--allow", "needs_review"));
  expect((await mentor(["runs"])).stdout).toContain("approved, not saved yet");
  const [{ id }] = await json("runs");
  expect((await json("runs", id, "--retry")).sessionId).toBeDefined();
});

test("the next command removes the transcript of one that was killed before it stored its run", async () => {
  const { json, draft, names, pathOf } = await setUp();
  const holding = () => names().filter((name) => readFileSync(pathOf(name), "utf8").includes("notebook"));
  await killedAt("runs", () => draft("2026-01-05"));
  expect(holding()).toHaveLength(1);
  expect([await json("runs"), holding()]).toEqual([[], []]);
});

test.each(["*", "* ", "*\t", "1.\t", ">", "> - ", "[", "- [ ] "])(
  "notes that nest %j 5,000 times are saved by approval, an amendment and an import",
  async (mark) => {
    const { mentor, draft, cwd } = await setUp();
    const nested = (word) => `${mark.repeat(5000)}${word}`;
    const { id } = await draft("2026-01-05");
    const { sessionId } = (await mentor(["approve", id, "--notes", "-", "--json"], { stdin: nested("one") })).json();
    expect((await mentor(["sessions", "amend", sessionId, "--notes", "-"], { stdin: nested("two") })).code).toBe(0);
    // A longer cell is refused for its length.
    writeFileSync(join(cwd, "roster.csv"), `Name,Background\nBo Chen,"${nested("three").slice(-9990)}"\n`);
    expect((await mentor(["students", "import", "roster.csv"])).code).toBe(0);
    expect((await mentor(["students", "export", "--all", "--format", "markdown"])).stdout).toMatch(/two.*three/s);
    const elsewhere = testCli({ MENTOR_PROFILE: "own" });
    writeFileSync(join(elsewhere.cwd, "all.json"), (await mentor(["students", "export", "--all"])).stdout);
    expect((await elsewhere.mentor(["students", "import", "all.json"])).code).toBe(0);
  },
);
