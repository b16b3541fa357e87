import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { shared } from "./browser.ts";
import { axeFindings, checkScreen } from "./check-screen.ts";
import { example, openSite, press, region, sees, TOKEN } from "./site.ts";

const jose = { student: "jose", transcript: readFileSync(example("jose-alvarez.txt"), "utf8") };

test("the page is four files of at most 80 KB gzipped", async ({ annotate }) => {
  const files = readdirSync(shared.builtPage).sort();
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(shared.builtPage, file))).length, 0);
  await annotate(`${bytes} bytes gzipped`);
  expect(files).toEqual(["app.css", "app.js", "icon.svg", "index.html"]);
  expect(bytes).toBeLessThanOrEqual(80_000);
});

test("the policy stops inline code, and a violation or an axe-core finding would fail these tests", async () => {
  const { page, pageErrors } = await openSite();
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    document.body.insertAdjacentHTML("beforeend", '<button style="color: red"></button>');
  });
  await expect.poll(() => pageErrors.toSorted(), { timeout: 20_000 }).toEqual(["script-src-elem", "style-src-attr"]);
  pageErrors.length = 0;
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect((await axeFindings(page)).join()).toContain("button-name");
});

test("the page cannot be framed, and nothing it reads may be stored", async () => {
  const { page, openRun } = await openSite();
  const answers = new Map();
  page.on("response", (response) => answers.set(response.url(), response.headers()["cache-control"]));
  const { url } = await openRun("post-session", jose);
  await press(page, "Traces");
  await region(page, "Runs").waitFor();
  expect(answers.has(`${url}?wait=0`)).toBe(true);
  expect(new Set(answers.values())).toEqual(new Set(["no-store"]));

  const framed = await page.evaluate(async () => {
    const frame = Object.assign(document.createElement("iframe"), { src: "/" });
    await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    return frame.contentDocument?.title ?? "refused";
  });
  expect(framed).toBe("refused");
});

test("HTML in a name, a transcript, a file name or an edit shows as text", async () => {
  const name = `<b id="markup">Eve</b> & Co`;
  const tag = '<i id="markup">chart</i>';
  const { page } = await openSite();
  const expectNoMarkup = async () => expect(await page.locator("#markup").count()).toBe(0);
  const said = `Dana: Welcome. What will you do first, and by when do you think?\nEve: I'll fix the ${tag} label by Friday.`;

  await press(page, "New student");
  await page.getByLabel("Name").fill(name);
  const file = { name: "<b id=markup>.txt", mimeType: "text/plain", buffer: Buffer.from(said) };
  await page.getByLabel("Add a file").setInputFiles(file);
  await sees(page, file.name);
  await expectNoMarkup();
  await press(page, "Draft the profile");
  await sees(region(page, "Notes"), /Fix the .*chart.* label/);
  await expectNoMarkup();
  await press(page, "Add to Action items");
  await page.getByLabel("Task").fill(tag);
  await press(page, "Approve");
  await sees(page, "Saved to your records");
  await sees(region(page, "Notes"), tag);

  for (const screen of [undefined, "Today", "Paste notes", "Traces"]) {
    if (screen) await press(page, screen);
    await sees(page, name);
    await expectNoMarkup();
    expect(await page.title()).not.toContain("Eve");
  }
});

test("the link signs in once, and its token leaves the address bar", async () => {
  const { page, origin, newTab } = await openSite();
  await sees(page, "Nothing is waiting");
  expect(page.url()).toBe(`${origin}/#/`);
  await page.goBack();
  expect(page.url()).not.toContain("token");
  await sees(await newTab(), "Nothing is waiting");
});

test("a draft's address survives signing in, even after a wrong token", async () => {
  const { page, api } = await openSite({ signedIn: false });
  await page.goto((await api("post-session", jose)).viewUrl);
  await page.getByLabel("Token").fill("wrong");
  await press(page, "Sign in");
  await sees(page.getByRole("alert"), "not accepted");
  await checkScreen(page, "sign-in");

  await page.getByLabel("Token").fill(` ${TOKEN} `);
  await press(page, "Sign in");
  await sees(region(page, "Notes"), "Action items");
});

test("signing out forgets the token and what was typed, in every tab", async () => {
  const { page, newTab } = await openSite();
  await press(page, "Paste notes");
  await page.getByLabel("Paste a transcript").fill("Something private");
  const other = await newTab();
  await press(other, "Sign out");
  await press(other, "Discard and sign out");
  await other.getByLabel("Token").waitFor();
  await page.getByLabel("Token").waitFor();
  expect(await page.evaluate("localStorage.length")).toBe(0);
});
