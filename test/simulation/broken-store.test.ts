import { expect, it, vi } from "vitest";
import { simulateCorrection } from "./simulate.ts";

const defect = vi.hoisted(() => ({ methodsFor: (_store) => ({}) }));

vi.mock("../../shared/students/sources/own/store.ts", async (original) => {
  const { ownStore } = await original();
  return {
    async ownStore(options) {
      const store = await ownStore(options);
      return { ...store, ...defect.methodsFor(store) };
    },
  };
});

it.each([
  ["change stands", "amend", "drops a change", () => ({ changeSession: async () => [] })],
  ["open items", "close", "drops a tick", () => ({ changeSession: async () => [] })],
  ["erased", "erase", "erases nothing", () => ({ eraseStudent: async () => [] })],
  [
    "sessions kept",
    "move",
    "copies a session in place of moving it",
    (store) => ({
      moveSession: async (_from, to, _current, next) => ({ id: await store.saveSession(to, next), warnings: [] }),
    }),
  ],
  [
    "right student",
    "move",
    "moves the student's background with a session",
    (store) => ({
      async moveSession(from, to, ...rest) {
        await store.changeStudent(to, { background: (await store.student(from)).background });
        return store.moveSession(from, to, ...rest);
      },
    }),
  ],
])(
  "the simulation breaks '%s' in the %s story when the store %s",
  async (invariant, correction, _, methodsFor) => {
    defect.methodsFor = methodsFor;
    const { broken } = await simulateCorrection("own store", correction);
    expect(broken.map((each) => each.invariant)).toContain(invariant);
  },
  300_000,
);
