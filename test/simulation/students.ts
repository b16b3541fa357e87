// Invented students. Whatever is said of one holds a marker: "zqx", a letter for where it was planted, and their tag.

const PLACES = { firstName: "f", lastName: "l", record: "b", transcript: "t", notes: "n", reply: "r" };

export const marker = (place: keyof typeof PLACES, tag: string) => `zqx${PLACES[place]}${tag}`;

export const hasMarker = (text: string) => /zqx/i.test(text);

/** Whose markers stand in this text. */
export const tagsIn = (text: string) => [
  ...new Set([...text.matchAll(/zqx[a-z]([a-z]{3})/gi)].map(([, tag]) => tag.toLowerCase())),
];

/** A session that may be moved has a tag of its own, which belongs to each student who has been given that session. */
export function createMarkers() {
  const holders = new Map<string, Set<string>>();
  return {
    give: (sessionTag: string, studentTag: string) =>
      void holders.set(sessionTag, new Set(holders.get(sessionTag)).add(studentTag)),

    /** The student's tag, and those of the sessions that were never anyone else's. */
    onlyOf: (studentTag: string) => [
      studentTag,
      ...[...holders].flatMap(([tag, held]) => (held.size === 1 && held.has(studentTag) ? tag : [])),
    ],

    /** The tags in this text, without those of sessions that belong to a student who is in it. */
    whose(text: string) {
      const tags = tagsIn(text);
      return tags.filter((tag) => !tags.some((student) => holders.get(tag)?.has(student)));
    },
  };
}

export type Student = { tag: string; name: string };

export function inventStudent(number: number): Student {
  const tag = [676, 26, 1].map((unit) => String.fromCharCode(97 + (Math.floor(number / unit) % 26))).join("");
  return { tag, name: `${marker("firstName", tag)} ${marker("lastName", tag)}`.replaceAll("zqx", "Zqx") };
}

export const transcriptOf = ({ name, tag }: Student, session: number) =>
  [
    `Sam Rivera: Welcome to session ${session}. How did the week go?`,
    `${name}: I finished cleaning the ${marker("transcript", tag)} data, and I am stuck on the joins.`,
    `Sam Rivera: Please rebuild the ${marker("transcript", tag)} pipeline by Friday.`,
    `${name}: Yes, I will do that.`,
  ].join("\n");

/** Over a hundred lines take Notion more than one write. */
export const editedNotesOf = ({ tag }: Student, lines: number) =>
  Array.from({ length: lines }, (_, at) => `- Point ${at + 1} on ${marker("notes", tag)}`).join("\n");
