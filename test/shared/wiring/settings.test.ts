import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readSettings } from "../../../shared/wiring/settings.ts";
import { tempFolder } from "../../support/temp.ts";

function read(dotenv, env = {}, flags = {}) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, ".env"), dotenv);
  return readSettings({ flags, env, cwd });
}

describe("settings", () => {
  it("come from flags, then the environment, then .env", () => {
    const dotenv = "MENTOR_MODEL=from-file\nMENTOR_PROFILE=local\nMENTOR_BRIEF_TIME=7:30 # early";
    expect(read(dotenv, { MENTOR_MODEL: "" })).toMatchObject({
      model: "from-file",
      profile: "notion",
      briefTime: "07:30",
    });
    expect(read(dotenv, { MENTOR_MODEL: "from-env" }).model).toBe("from-env");
    expect(read(dotenv, { MENTOR_MODEL: "from-env" }, { model: "from-flag" }).model).toBe("from-flag");
  });

  it("come last from the settings file in the home folder, whose paths start there", () => {
    const home = tempFolder();
    const saved = "MENTOR_MODEL=saved\nMENTOR_PROFILE=own\nMENTOR_PROMPTS=prompts\nMENTOR_HOME=elsewhere";
    writeFileSync(join(home, "settings.env"), saved);
    const expected = { profile: "own", promptsFolder: join(home, "prompts"), home };
    expect(read("MENTOR_MODEL=from-file", { MENTOR_HOME: home })).toMatchObject({ ...expected, model: "from-file" });
    expect(read(`MENTOR_HOME=${home}`)).toMatchObject({ ...expected, model: "saved" });
    expect(readSettings({ env: {}, defaultHome: home })).toMatchObject(expected);
    expect(readSettings({ env: { MENTOR_HOME: tempFolder() }, defaultHome: home }).profile).toBe("example");
  });

  it("are not switched to Claude by a key alone", () => {
    expect(read("", { ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: "junk" })).toMatchObject({
      model: "offline",
      anthropic: {},
    });
  });

  it.each(["utf8", "utf16le"])("survive a Windows editor's %s", (encoding) => {
    const settings = read(
      Buffer.from('\ufeffMENTOR_TIMEZONE=Europe/Oslo \r\nMENTOR_HOME="C:\\notes\\é"\r\n', encoding),
    );
    expect(settings.timeZone).toBe("Europe/Oslo");
    expect(settings.home).toMatch(/C:\\notes\\é$/);
  });

  it.each([
    ["# ours\nMENTOR_TIMEZONE=Oslo", /MENTOR_TIMEZONE in .*\.env, line 2 must be an IANA time zone/],
    ["MENTOR_MODEL claude", /\.env, line 1 cannot be read. Write it as MENTOR_MODEL=value/],
    ["\nMENTOR_TOKEN=“abc”", /\.env, line 2 has an unclosed or curly quote/],
    ["MENTOR_MODEL=sk-ant-misplaced", /^(?!.*misplaced).*must be offline or a Claude model id/],
  ])("name the place of the mistake in %j", (dotenv, message) => {
    expect(() => read(dotenv)).toThrow(message);
  });
});
