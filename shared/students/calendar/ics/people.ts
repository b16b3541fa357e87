import { nameKey } from "../../match.ts";
import { all, type Component, type Property, textOf } from "./components.ts";

export type Person = { address: string; name: string; isGuest: boolean; hasDeclined: boolean };

/** The guests and the organizer, since a student may be the one who invites. */
export const peopleAt = (event: Component): Person[] =>
  ["ATTENDEE", "ORGANIZER"].flatMap((role) =>
    all(event, role)
      .filter(({ params }) => !/room|resource/i.test(params.CUTYPE ?? ""))
      .map((property) => toPerson(property, role === "ATTENDEE")),
  );

/** iCloud puts an id of its own in the value, and the address in a parameter. */
const toPerson = ({ params, value }: Property, isGuest: boolean): Person => ({
  address: (/^mailto:(.*)/i.exec(value)?.[1] ?? params.EMAIL ?? value).trim().toLowerCase(),
  name: params.CN ?? "",
  isGuest,
  hasDeclined: params.PARTSTAT?.toUpperCase() === "DECLINED",
});

/** Google names a main calendar after its owner's address. */
export function mentorTest(calendar: Component, mentorNames: readonly string[]): (person: Person) => boolean {
  const owner = textOf(calendar, "X-WR-CALNAME").toLowerCase();
  const names = new Set(mentorNames.map(nameKey));
  return ({ address, name }) => address === owner || names.has(nameKey(name)) || names.has(nameKey(address));
}
