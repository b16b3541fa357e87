import type { Turn } from "../types.ts";

/** NaN if either has no time. */
export const secondsBetween = (one: Turn, other: Turn): number =>
  Math.abs((other.start ?? Number.NaN) - (one.start ?? Number.NaN));
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
export const wordsOf = (text: string): string[] => text.trim().split(/\s+/);
