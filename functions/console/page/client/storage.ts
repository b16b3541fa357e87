// What the page keeps in localStorage: the token, and text that was typed and not yet sent.

const PREFIX = "mentor-desk:";
const UNSENT_TEXT_TTL_MS = 7 * 24 * 60 * 60 * 1000;

type Stored = { v: 1; value: unknown; expiresAt?: number };

/** Storage can be full, switched off or hold another version's data. The page then works without it. */
function ignoringErrors<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function readStored<Value>(key: string): Value | undefined {
  const stored = ignoringErrors<Stored | null>(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null"));
  const isCurrent = stored?.v === 1 && Date.now() < (stored.expiresAt ?? Number.POSITIVE_INFINITY);
  return isCurrent ? (stored.value as Value) : undefined;
}

/** `undefined` removes the key. */
export function writeStored(key: string, value: unknown, { expires = true } = {}): void {
  const stored: Stored = { v: 1, value, expiresAt: expires ? Date.now() + UNSENT_TEXT_TTL_MS : undefined };
  const write = (): true => {
    localStorage.setItem(PREFIX + key, JSON.stringify(stored));
    return true;
  };
  // If the new value is too large to store, remove the old one, which is now out of date.
  if (value === undefined || !ignoringErrors(write)) ignoringErrors(() => localStorage.removeItem(PREFIX + key));
}

export const storedKeys = (startingWith = ""): string[] =>
  (ignoringErrors(() => Object.keys(localStorage)) ?? []).flatMap((key) =>
    key.startsWith(PREFIX + startingWith) ? key.slice(PREFIX.length) : [],
  );

export const hasUnsentText = (): boolean => storedKeys().some((key) => key !== "token" && readStored(key));

export function clearStored(startingWith = ""): void {
  for (const key of storedKeys(startingWith)) writeStored(key, undefined);
}

export function clearExpired(): void {
  for (const key of storedKeys()) if (readStored(key) === undefined) writeStored(key, undefined);
}
