import { foldedWords } from "../../base/text.ts";
import type { Role, Roles } from "../../transcript/types.ts";
import type { Clause } from "../language/clauses.ts";

export type Owner = Role | "unclear";

type People = { roles: Roles; student?: string; otherNames?: readonly [string, Role][] };

/** The role of the person with this name, unless it fits both a mentor and a student. */
function roleNamed(name: string, { roles, student = "", otherNames = [] }: People): Role | undefined {
  const words = foldedWords(name);
  const [first = ""] = words;
  if (first === "student" || first === "mentor") return first;
  const people: [string, Role][] = [...roles, [student, "student"], ...otherNames];
  const fitting = people.filter(([label]) => words.every((word) => foldedWords(label).includes(word)));
  const [role, another] = new Set(fitting.map(([, each]) => each));
  return another ? undefined : role;
}

/** Whose task a clause is, from its grammar and the role of whoever said it. */
export function ownerOf({ doer, name }: Clause, speaker: string | null, people: People): Owner {
  const named = name ? roleNamed(name, people) : undefined;
  const role = speaker === null ? undefined : people.roles.get(speaker);
  if (named) return named;
  if (!role || doer === "named" || doer === "nobody") return "unclear";
  if (doer === "speaker") return role;
  // A student who says "Rebuild the pipeline by Friday" may be repeating their own homework.
  if (doer === "imperative" && role === "student") return "unclear";
  return role === "mentor" ? "student" : "mentor";
}
