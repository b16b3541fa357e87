import type { Clock } from "../../../../base/clock.ts";
import type { People } from "../../../notes/lines.ts";
import type { StudentRef } from "../../../store.ts";
import type { Connection } from "../connection.ts";
import type { Reader } from "../reader.ts";
import type { PageIndex } from "./page-index.ts";

/** What the session methods of one open store share. */
export type Context = {
  connection: Connection;
  clock: Clock;
  timeZone: string;
  mentorNames: readonly string[];
  index: PageIndex;
};

/** The reads that the store keeps for as long as it is open. */
export type Cache = {
  reader(): Reader;
  /** Called after every write, even a failed one, so that later reads see what it changed. */
  clear(): void;
  /** Gives what `reading` does, unless the student is in the trash. */
  ofStudent<Value>(recordId: string, reading: Promise<Value>): Promise<Value>;
};

/** Aliases are left out: they cost a request, and a revision must not depend on who is asking. */
export const peopleOf = ({ mentorNames }: Context, { name }: StudentRef): People => ({
  student: [name],
  mentor: mentorNames,
});
