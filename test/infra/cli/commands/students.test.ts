import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shippedPath } from "../../../../shared/base/package-root.ts";
import { testCli } from "../../../support/cli.ts";
import { notionCli } from "../../../support/notion-cli.ts";
import { todoList } from "../../../support/practice.ts";
import { recordCli } from "./record-setup.ts";

const ROSTER = shippedPath("test", "shared", "practice", "import", "roster.csv");

describe("adding and changing", () => {
  it("keeps the ID through a rename, splits at the first =, and clears with an empty value", async () => {
    const { mentor, json, add, show } = recordCli();
    expect((await mentor(["students"])).stdout).toMatch(/^No students yet.*students add.*students import/);
    const { id } = await add("Ana Silva", "rate=£35", "meets=Tuesdays 6 PM", "background=Knows that a=b.");
    expect(await json(["students"])).toEqual([{ id, name: "Ana Silva", rate: "£35", meets: "Tuesdays 6 PM" }]);

    const set = await mentor(["students", "set", "Ana", "name=Ana Costa", "status=paused", "rate=", "aliases=Nita, A"]);
    expect(set.stdout).toMatch(/^Changed Ana Costa.*Status +paused\nAliases +Nita, A\n$/s);
    const student = await show("Nita");
    expect(student).toMatchObject({
      id,
      background: "Knows that a=b.",
      aliases: ["Nita", "A"],
      sessions: [],
      items: [],
    });
    expect(student.rate).toBeUndefined();
    expect((await mentor(["students"])).stdout).toContain(`${id}  Ana Costa  paused  Tuesdays 6 PM`);
  });

  it("takes --json and --profile before or after the subcommand", async () => {
    const { mentor } = testCli();
    for (const args of [
      ["--profile", "example", "students", "--json", "show", "Hana"],
      ["students", "show", "--json", "Hana", "--profile", "example"],
    ]) {
      expect((await mentor(args, { env: { MENTOR_PROFILE: "own" } })).json().name).toBe("Hana Sato");
    }
  });

  it("adds a namesake only when that is allowed", async () => {
    const { mentor, json, add } = recordCli();
    await add("Ana Silva");
    await add("Bo Chen");
    for (const args of [
      ["students", "add", "ana silva"],
      ["students", "set", "Bo", "name=Ana Silva"],
    ]) {
      expect((await mentor([...args, "--json"])).json().error.code).toBe("student_exists");
      await json([...args, "--allow", "student_exists"]);
    }
    expect(await json(["students"])).toHaveLength(3);
  });

  it.each([
    [["add", "Bo", "Chen"], '"Chen" is not of the form FIELD=VALUE'],
    [["add", "Bo", "=35"], '"=35" is not of the form FIELD=VALUE'],
    [["add", "rate=35"], "Give the name first"],
    [["add", "Bo", "name=Cy"], "Give the name first"],
    [["add", "Bo", "--allow", "needs_review"], "student_exists"],
    [["set", "Ana", "path=UX", "colour=red"], 'There is no field "colour"'],
    [["set", "Ana", "__proto__=x"], 'There is no field "__proto__"'],
    [["set", "Ana", "rate=1", "rate=2"], '"rate" is given twice'],
    [["set", "Ana", "path=UX", "rate=lots"], '"lots" is not a rate'],
    [["set", "Ana", "meets=whenever"], '"whenever" is not a slot'],
    [["set", "Ana", "path=UX", "--revision", "old"], "(changed_meanwhile)"],
    [["set", "Ana"], "See mentor students set --help"],
    [["export"], "either one student, or --all"],
    [["export", "Ana", "--all"], "either one student, or --all"],
    [["import", "missing.csv"], "missing.csv does not exist"],
    [["import", ROSTER, "--from-line", "x"], "whole number"],
    [["ad", "Bo"], "There is no command 'students ad'"],
  ])("refuses %j in one line, and changes nothing", async (args, message) => {
    const { mentor, json, add } = recordCli();
    await add("Ana Silva");
    const before = await json(["students"]);
    const { code, stdout, stderr } = await mentor(["students", ...args]);
    expect([code, stdout, stderr.trim().split("\n")]).toEqual([2, "", [expect.stringContaining(message)]]);
    expect(await json(["students"])).toEqual(before);
  });

  it.each([
    ["add", "Ana Silva"],
    ["import", ROSTER],
  ])("under the example profile, %s hints at init for the first student only", async (...args) => {
    const { mentor } = testCli();
    expect((await mentor(["students", ...args])).stderr.match(/mentor init/g)).toHaveLength(1);
    expect((await mentor(["students", "add", "Bo Chen"])).stderr).toBe("");
    expect((await recordCli().mentor(["students", ...args])).stderr).toBe("");
  });
});

describe("import and export", () => {
  it("says what each column and row was taken for, and saves nothing in a dry run", async () => {
    const { mentor, json, add } = recordCli();
    await add("Ana Silva");
    const stdin = "Name,Shoe size,Fee\nAna Silva,38,30\nBo Chen,44,35\nTotal,,65\n";
    const dry = (await mentor(["students", "import", "-", "--dry-run"], { stdin })).stdout;
    expect(dry).toMatch(/Shoe size +left out.*\nFee +rate\n/);
    expect(dry).toMatch(/2 +stu_\w+ +Ana Silva +to update: rate\n3 +Bo Chen +to add\n4 +left out.*Total, 65\n/);
    expect(await json(["students"])).toHaveLength(1);

    expect((await json(["students", "import", "-", "--from-line", "3"], { stdin })).updated).toEqual([]);
    const again = await mentor(["students", "import", "-"], { stdin });
    expect(again.stdout).toContain("0 students added, 1 updated, 1 unchanged.");
  });

  it("takes a student to Notion with their ID, sessions and items", async () => {
    const own = recordCli();
    const { id } = await own.add("Ana Silva", "rate=35");
    await own.writeUp("Ana", "2026-03-03", todoList("Read chapter 1", "Draw the chart"));
    const { stdout } = await own.mentor(["students", "export", "--all"]);
    expect((await own.mentor(["students", "export", "Ana", "--format", "markdown"])).stdout).toMatch(
      /# Ana Silva.*## Session of 2026-03-03.*Read chapter 1/s,
    );

    const notion = recordCli(await notionCli("page"));
    const imported = await notion.mentor(["students", "import", "-"], { stdin: stdout, isTTY: true });
    expect(imported.stdout).toMatch(/1 student added.*\n1 session added/);
    expect(await notion.show(id)).toMatchObject({ name: "Ana Silva", rate: "35", sessions: [{ date: "2026-03-03" }] });
    const listed = await notion.mentor(["items", "--refresh"], { isTTY: true });
    expect(listed.stderr).toContain("0 of 1 done");
    expect(listed.stdout).toMatch(/Read chapter 1.*Draw the chart/s);
  });

  it("imports an export that is larger than an upload may be", async () => {
    const from = recordCli();
    await from.add("Ana Silva");
    const file = join(from.cwd, "backup.json");
    writeFileSync(file, (await from.mentor(["students", "export", "--all"])).stdout);
    writeFileSync(file, readFileSync(file, "utf8").replace('"students"', `${" ".repeat(5_000_000)}"students"`));
    expect((await recordCli().json(["students", "import", file])).added).toMatchObject([{ name: "Ana Silva" }]);
  });
});

describe("erasing", () => {
  async function withHours() {
    const cli = recordCli();
    await cli.add("Ana Silva", "sessionMinutes=45");
    await cli.writeUp("Ana", "2026-03-03", "Went well.");
    await cli.writeUp("Ana", "2026-03-10", "Went well.", "--minutes", "30");
    return cli;
  }
  const HOURS = "2026-03  2 sessions, 1 h 15 min";

  it("says the hours, and without --yes or a terminal exits 2 and keeps everything", async () => {
    const { mentor, show } = await withHours();
    const refused = await mentor(["students", "erase", "Ana"], { stdin: "y\n" });
    expect(refused).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(`${HOURS}[^]*--yes`) });
    expect((await show("Ana")).sessions).toHaveLength(2);
  });

  it("with --yes still says the hours, and then what remains", async () => {
    const { mentor, json } = await withHours();
    const { stdout, stderr } = await mentor(["students", "erase", "Ana", "--yes"]);
    expect(stderr).toContain(HOURS);
    expect(stdout).toMatch(/^Erased Ana Silva.*2 sessions and 2 runs.*What remains:\n- Traces/s);
    expect([await json(["students"]), await json(["runs"])]).toEqual([[], []]);
  });

  it.each([
    ["y\r", 0, 0],
    ["\r", 2, 1],
    ["\u0003", 2, 1],
  ])("on a terminal, the answer %j exits %i and leaves %i", async (keys, code, left) => {
    const { onTerminal, json } = await withHours();
    const { shown, answer } = await onTerminal(["students", "erase", "Ana"]);
    expect(shown()).toContain(HOURS);
    expect(await answer(keys)).toBe(code);
    expect(await json(["students"])).toHaveLength(left);
  });
});

it("obeys nothing in a record, whichever command shows it", async () => {
  const cli = recordCli(testCli({ MENTOR_EXAMPLE_DATA: "students.json" }));
  const code = "\u001b[2J\u009b1m\u202e";
  const sessions = [{ date: "2026-03-03", notes: `- [ ] Read ${code} it` }];
  const students = [{ recordId: "a", name: `Ana ${code}`, path: code, background: `B ${code}`, sessions }];
  writeFileSync(join(cli.cwd, "students.json"), JSON.stringify({ version: 1, students }));
  const {
    sessions: [session],
    items: [item],
  } = await cli.show("Ana");
  for (const args of [
    ["students", "show", "Ana"],
    ["students", "export", "Ana"],
    ["students", "export", "Ana", "--format", "markdown"],
    ["students", "erase", "Ana"],
    ["sessions", "show", session.id],
    ["sessions", "withdraw", session.id],
    ["items"],
    ["items", "done", item.id],
  ]) {
    const { stdout, stderr } = await cli.mentor(args);
    expect(stdout + stderr).toMatch(/Ana|Read/);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});
