import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { expect, it, vi } from "vitest";
import { testCli } from "../support/cli.ts";
import { SAMPLE_TRANSCRIPT } from "../support/services.ts";

const disk = vi.hoisted(() => ({ writesLeft: Number.POSITIVE_INFINITY }));

// Once the disk is full, a write puts down its first few bytes and fails.
vi.mock("node:fs/promises", async (original) => {
  const fs = await original();
  async function open(path, flags, mode) {
    const file = await fs.open(path, flags, mode);
    if (flags === "r" || disk.writesLeft-- > 0) return file;
    const write = file.write.bind(file);
    const tear = async (content) => {
      await write(Buffer.from(content).subarray(0, 20));
      throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
    };
    return Object.assign(file, { write: tear, writeFile: tear, appendFile: tear });
  }
  return { ...fs, open };
});

function recordsIn(home: string) {
  const files = readdirSync(join(home, "records"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "last-sweep")
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(files.map((path) => [path, JSON.parse(readFileSync(path, "utf8"))]));
}

it("a disk that fills at any write of a command is named, and no stored run is damaged", async () => {
  const { mentor, home } = testCli();
  const fileSession = (day: number) =>
    mentor([
      ...["post-session", "--student", "Maya Okafor", "--transcript", SAMPLE_TRANSCRIPT],
      ...["--date", `2026-11-${10 + day}`, "--approve", "--allow", "needs_review"],
    ]);
  expect((await fileSession(0)).code).toBe(0);

  let failures = 0;
  for (let room = 0; ; room++) {
    const before = recordsIn(home);
    disk.writesLeft = room;
    const { code, stderr } = await fileSession(room + 1);
    disk.writesLeft = Number.POSITIVE_INFINITY;

    const after = recordsIn(home);
    const paths = Object.keys(after);
    // Each run on this transcript is rightly added to its list of runs.
    const earlier = Object.keys(before).filter((path) => !path.includes("fingerprints"));
    for (const path of earlier) expect(after[path]).toEqual(before[path]);
    expect(paths.filter((path) => !path.endsWith(".json"))).toEqual([]);
    const [inputs, runs] = ["inputs", "runs"].map((name) =>
      paths.filter((path) => path.startsWith(join(home, "records", name, sep))),
    );
    expect(runs.map((path) => basename(path))).toEqual(expect.arrayContaining(inputs.map((path) => basename(path))));
    expect((await mentor(["runs", "--json"])).json()).toHaveLength(runs.length);
    expect((await mentor(["traces", "--json"])).code).toBe(0);

    if (code === 0) break;
    expect([code, stderr]).toEqual([1, expect.stringContaining(`The disk that holds ${home} is full.`)]);
    failures++;
  }
  expect(failures).toBeGreaterThan(8);
}, 300_000);
