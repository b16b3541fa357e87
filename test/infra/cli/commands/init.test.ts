import { execFile } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { main } from "../../../../infra/cli/main.ts";
import { shippedPath } from "../../../../shared/base/package-root.ts";
import { readSettings } from "../../../../shared/wiring/settings.ts";
import { STAND_IN_KEY, startAnthropic } from "../../../stand-ins/anthropic.ts";
import { testCli } from "../../../support/cli.ts";
import { tempFolder } from "../../../support/temp.ts";

const ROOT_ID = "0123456789abcdef0123456789abcdef";
const CLOSED_PORT = "http://127.0.0.1:9";
const onPosix = test.skipIf(process.platform === "win32");

function setUp(env = {}) {
  const cli = testCli({ MENTOR_TIMEZONE: "", ANTHROPIC_BASE_URL: CLOSED_PORT, NOTION_BASE_URL: CLOSED_PORT, ...env });
  const file = join(cli.home, "settings.env");
  return {
    ...cli,
    file,
    init: (answers = [], args = []) => cli.mentor(["init", ...args], { stdin: answers.join("\n") }),
    text: () => readFileSync(file, "utf8"),
    saved: () => readSettings({ env: { MENTOR_HOME: cli.home } }),
  };
}

async function anthropicUrl() {
  const anthropic = await startAnthropic(async () => ({ text: "{}" }));
  onTestFinished(() => anthropic.close());
  return anthropic.url;
}

test("with no input it saves the own profile, runs doctor and says what to do next", async () => {
  const { init, mentor, saved } = setUp();
  const { code, stdout } = await init();
  expect(code).toBe(0);
  expect(stdout).toMatch(/Profile own, model offline.*0 failures.*students add NAME.*students import FILE/s);
  expect(saved()).toMatchObject({ profile: "own", model: "offline", mentor: { names: [] } });
  expect((await mentor(["students", "--json"])).json()).toEqual([]);
});

test("with no input it saves what the flags, the environment and .env say", async () => {
  const { init, cwd, saved } = setUp({ MENTOR_TIMEZONE: "Asia/Tokyo" });
  writeFileSync(join(cwd, ".env"), "MENTOR_CURRENCY=jpy");
  expect((await init([], ["--profile", "example", "--json"])).json().warnings).toEqual([]);
  expect(saved()).toMatchObject({ profile: "example", timeZone: "Asia/Tokyo", mentor: { currency: "JPY" } });
});

test("piped answers are saved, and --json prints one object with no key in it", async () => {
  const { init, file, saved } = setUp({ ANTHROPIC_BASE_URL: await anthropicUrl() });
  const result = await init(
    ["Sam O'Neill,Me\r", "Europe/Oslo\r", "€\r", "Own\r", "Claude\r", STAND_IN_KEY],
    ["--json"],
  );
  expect(result.json()).toMatchObject({
    settingsFile: file,
    settings: { MENTOR_NAME: "Sam O'Neill, Me", MENTOR_CURRENCY: "EUR", MENTOR_MODEL: "claude-opus-5-5" },
    savedKeys: ["ANTHROPIC_API_KEY"],
    doctor: { ok: true },
  });
  expect(saved()).toMatchObject({ mentor: { names: ["Sam O'Neill", "Me"] }, anthropic: { apiKey: STAND_IN_KEY } });
  const again = await init();
  expect([again.code, saved().anthropic.apiKey]).toEqual([0, STAND_IN_KEY]);
  expect([result.stdout, result.stderr, again.stdout, again.stderr].join()).not.toContain(STAND_IN_KEY);
});

test("if doctor finds a failure, the settings stay saved and the exit code is doctor's", async () => {
  const { init, saved } = setUp();
  const { code, stdout } = await init(["", "", "", "notion", "", `https://www.notion.so/Students-${ROOT_ID}`]);
  expect([code, saved().notion.root]).toEqual([2, ROOT_ID]);
  expect(stdout).toMatch(/needs NOTION_TOKEN.*Fix what failed/s);
});

test("a key in the environment is used, but not saved", async () => {
  const { init, text } = setUp({ ANTHROPIC_API_KEY: STAND_IN_KEY, ANTHROPIC_BASE_URL: await anthropicUrl() });
  const report = (await init([], ["--model", "claude-opus-5-5", "--json"])).json();
  expect(report).toMatchObject({ savedKeys: [], doctor: { ok: true }, warnings: [{ code: "setting_not_saved" }] });
  expect(text()).not.toContain("ANTHROPIC");
});

test("it says when the environment or .env comes before the saved file", async () => {
  const { mentor, cwd } = setUp({ MENTOR_PROFILE: "example", MENTOR_HOME: "" });
  writeFileSync(join(cwd, ".env"), "MENTOR_HOME=home");
  const { stderr } = await mentor(["init"], { stdin: "\n\n\nown" });
  expect(stderr).toMatch(
    /MENTOR_PROFILE in the environment comes before.*\n.*\.env, line 1 counts only in that folder/,
  );
});

test("run again, it changes only what was answered", async () => {
  const { init, file, text } = setUp();
  const kept = "# mine\nOTHER=1\nMENTOR_BRIEF_TIME=07:00\nexport MENTOR_TIMEZONE=Europe/Oslo # home\n";
  writeFileSync(file, `MENTOR_NAME=Old\n${kept}MENTOR_NAME=Sam\nMENTOR_CURRENCY=NOK\nMENTOR_PROFILE=example`);
  await init(["Kim", "", "-"]);
  expect(text()).toBe(`${kept}MENTOR_NAME=Kim\nMENTOR_PROFILE=example\nMENTOR_MODEL=offline\n`);
});

test.each(["Sam #1", 'Sam "Sammy" O\'Neill', "A\\nB's", "$HOME `x`", "Zoë 山田"])(
  "the name %s is read back as typed",
  async (name) => {
    const { init, saved } = setUp();
    await init([name]);
    expect(saved().mentor.names).toEqual([name]);
  },
);

test.each([
  [["sk-ant-canary"], /line 1 .*not a key/],
  [["NOTION_TOKEN=canary"], /line 1 .*not a key/],
  [['"canary'], /line 1 .*no quote/],
  [["Sam", "canary"], /line 2 .*IANA time zone/],
  [["Sam", "", "canary"], /line 3 .*currency code/],
  [["Sam", "", "", "canary"], /line 4 .*own, notion or example/],
  [["Sam", "", "", "", "canary"], /line 5 .*offline or a Claude model/],
  [["Sam", "", "", "notion", "", "ntn_canary"], /line 6 .*holds a token/],
  [["Sam", "", "", "", "claude", "ntn_canary"], /line 6 .*looks like your Notion token/],
  [["Sam", "", "", "", "", "canary"], /line 6 answers no question/],
])("the piped answers %j are refused, unrepeated, and nothing is saved", async (answers, message) => {
  const { init, home } = setUp();
  const { code, stdout, stderr } = await init(answers);
  expect([code, stdout, readdirSync(home)]).toEqual([2, "", []]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain("canary");
});

test("a wrong saved value is named with its line, and an answer fixes it", async () => {
  const { init, file, saved } = setUp();
  writeFileSync(file, "MENTOR_TIMEZONE=Oslo");
  expect((await init()).stderr).toMatch(/MENTOR_TIMEZONE in .*settings\.env, line 1.*IANA/);
  await init(["", "Europe/Oslo"]);
  expect(saved().timeZone).toBe("Europe/Oslo");
});

test("a home that is not a folder says which setting to change", async () => {
  const MENTOR_HOME = join(tempFolder(), "file");
  writeFileSync(MENTOR_HOME, "");
  expect((await setUp({ MENTOR_HOME }).init()).stderr).toMatch(/Set MENTOR_HOME.*storage_denied/);
});

onPosix("only the owner can read the file, and a link to it stays a link", async () => {
  const { init, file } = setUp();
  const target = join(tempFolder(), "mentor.env");
  writeFileSync(target, "", { mode: 0o644 });
  symlinkSync(target, file);
  await init();
  expect([statSync(target).mode & 0o777, lstatSync(file).isSymbolicLink()]).toEqual([0o600, true]);
});

onPosix("the real command finds the settings from any folder; a caller with its own environment does not", async () => {
  const HOME = tempFolder();
  async function node(...args) {
    const options = { cwd: tempFolder(), env: { HOME } };
    const running = promisify(execFile)(process.execPath, ["--import", import.meta.resolve("tsx"), ...args], options);
    running.child.stdin.end();
    return (await running).stdout.trim();
  }
  const bin = shippedPath("infra/cli/bin.ts");
  expect(JSON.parse(await node(bin, "init", "--json")).settingsFile).toContain(HOME);
  expect(await node(bin, "doctor")).toContain("Profile own");
  const settings = JSON.stringify(shippedPath("shared/wiring/settings.ts"));
  const script = `console.log((await import(${settings})).readSettings({ env: {}, cwd: "." }).profile)`;
  expect(await node("--input-type=module", "--eval", script)).toBe("example");
});

describe("on a terminal", () => {
  function start(env) {
    const stdin = Object.assign(new PassThrough(), { isTTY: true });
    let shown = "";
    let seen = 0;
    const screen = { isTTY: true, write: (text) => (shown += text) };
    const io = { stdin, stdout: screen, stderr: screen, env, cwd: tempFolder(), signal: new AbortController().signal };
    const exit = main(["init"], io);
    async function answer(question, keys) {
      await vi.waitUntil(() => question.test(shown.slice(seen)), 20_000);
      seen = shown.length;
      stdin.write(keys);
    }
    return { exit, answer, shown: () => shown };
  }
  const DOWN = "\u001b[B";

  test("current values are offered, a bad answer is asked again, and a key is not shown", async () => {
    const { home, file, saved } = setUp();
    writeFileSync(file, "MENTOR_NAME=Sam");
    const { exit, answer, shown } = start({ MENTOR_HOME: home, ANTHROPIC_BASE_URL: await anthropicUrl() });
    await answer(/Your name.*\(Sam\)/, "\r");
    await answer(/Your time zone/, "Oslo\r");
    await answer(/must be an IANA/, "Europe/Oslo\r");
    await answer(/currency/, "nok\r");
    await answer(/In Notion/, "\r");
    await answer(/Offline/, `${DOWN}\r`);
    await answer(/API key \(Enter skips it\)/, "ntn_misplaced\r");
    await answer(/looks like your Notion token.*Enter skips it/s, `${STAND_IN_KEY}\r`);
    expect(await exit).toBe(0);
    expect(saved()).toMatchObject({
      mentor: { names: ["Sam"], currency: "NOK" },
      timeZone: "Europe/Oslo",
      profile: "own",
      anthropic: { apiKey: STAND_IN_KEY },
    });
    expect(shown()).not.toContain(STAND_IN_KEY);
  });

  test("Ctrl-C saves nothing", async () => {
    const { home, file } = setUp();
    const { exit, answer, shown } = start({ MENTOR_HOME: home });
    await answer(/Your name/, "Sam\r");
    await answer(/Your time zone/, "\u0003");
    expect([await exit, existsSync(file)]).toEqual([2, false]);
    expect(shown()).toContain("Nothing was saved");
  });
});
