import { createGrounding } from "../../../shared/checks/evidence/grounding.ts";
import type { Role, Turn } from "../../../shared/transcript/types.ts";

export const ROLES = new Map<string, Role>([
  ["Dana Whitfield", "mentor"],
  ["Maya Okafor", "student"],
]);

export const mentor = (text: string): Turn => ({ speaker: "Dana Whitfield", text });
export const student = (text: string): Turn => ({ speaker: "Maya Okafor", text });
export const line = (text: string): Turn => ({ speaker: null, text });
export const cues = (...texts: string[]): Turn[] =>
  texts.map((text, index) => ({ speaker: null, text, start: index * 3 }));

/** The session is on Tuesday 22 December 2026. */
export const groundingOf = (turns: Turn[], more = {}) =>
  createGrounding({ turns, roles: ROLES, context: [], sessionDate: "2026-12-22", student: "Maya Okafor", ...more });

export const codesOf = (problems: { code: string }[]) => problems.map(({ code }) => code);
