import type { Layout } from "../../../../../stand-ins/notion-students.ts";
import { notionSetup } from "../setup.ts";

export const ref = (recordId: string) => ({ recordId, id: "stu_0000000000000000", name: "Ana" });

export const columnsOf = (types: Record<string, string>) =>
  Object.fromEntries(Object.entries(types).map(([label, type]) => [label, { type }]));

export function studentsSetup(layout: Layout = "page") {
  const { clock, notion, root, open, opener } = notionSetup(layout);

  return {
    clock,
    notion,
    root,
    open,
    opener,
    read: async (recordId: string) => (await open()).student(ref(recordId)),
    change: async (recordId: string, changes: object, revision?: string) =>
      (await open()).changeStudent(ref(recordId), changes, revision),
    writes: () => notion.requests.filter(({ isWrite }) => isWrite).map(({ operation }) => operation),
  };
}

/** The process dies as its write number `skip + 1` commits. */
export function killAtWrite(notion, skip: number) {
  const kill = new AbortController();
  notion.fail({ on: "write", skip, commits: true, answer: "hang", onFire: () => kill.abort() });
  return kill.signal;
}
