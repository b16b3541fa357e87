import { expect, test } from "vitest";
import { parseNotionRoot } from "../../../../../shared/students/sources/notion/root.ts";

const ID = "1f2e3d4c5b6a47988776655443322110";
const OTHER = "a".repeat(32);

test.each([
  ID,
  ` ${ID.toUpperCase()}\n`,
  "1f2e3d4c-5b6a-4798-8776-655443322110",
  `${ID}?v=${OTHER}`,
  `https://www.notion.so/acme/My-students-${ID}?pvs=4`,
  `https://www.notion.so/Caf%C3%A9-face-${ID}#${OTHER}`,
  `https://www.notion.so/${ID}?v=${OTHER}&p=${OTHER}&pm=s`,
  `https://app.notion.com/p/${ID}/`,
  `https://acme.notion.site/Students-${ID}`,
  `notion://www.notion.so/${ID}`,
  `<notion.so/${ID}>`,
])("finds the root's id in %j", (pasted) => {
  expect(parseNotionRoot(pasted)).toBe(ID);
});

test.each([
  ["", /not set/],
  [`https://docs.example.com/${ID}`, /not a Notion link/],
  [`https://notion.so.example.com/${ID}`, /not a Notion link/],
  [`https://notnotion.so/${ID}`, /not a Notion link/],
  ["https://www.notion.so/acme/Students", /no page or database id/],
  [`https://www.notion.so/acme?p=${ID}`, /no page or database id/],
  [ID.slice(1), /neither a Notion link nor an id/],
  [`${ID}0`, /neither a Notion link nor an id/],
  ["ntn_123456", /^NOTION_ROOT holds a token(?!.*123456)/],
])("says what is wrong with %j", (pasted, message) => {
  expect(() => parseNotionRoot(pasted)).toThrow(
    expect.objectContaining({ code: "invalid_setting", message: expect.stringMatching(message) }),
  );
});
