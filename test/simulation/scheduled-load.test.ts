import { expect, it } from "vitest";
import { DAY, HOUR } from "../../shared/base/clock.ts";
import { addDays, instantOf } from "../../shared/base/dates.ts";
import { OPEN_STORES } from "./stores.ts";
import { inventStudent } from "./students.ts";
import { createSystem, TIME_ZONE } from "./system.ts";
import { createWorld } from "./world.ts";

const STUDENTS = 500;
/** The hour that is skipped, the hour that comes twice, and the hours in which two days' ticks overlap or leave a gap. */
const SUNDAY_TIMES = ["00:00", "01:30", "02:30", "05:30", "05:59", "06:00", "06:30", "07:00", "16:00", "23:59"];

it.each([
  ["forward", "2026-03-08"],
  ["back", "2026-11-01"],
])(
  "500 scheduled students get exactly 500 briefs when the clocks go %s",
  async (_, sunday) => {
    const ticks = [-1, 0].map((day) => instantOf({ date: addDays(sunday, day), time: "06:00" }, TIME_ZONE));
    expect(Math.abs(ticks[1] - ticks[0] - DAY)).toBe(HOUR);

    const world = createWorld({ seed: 1, start: ticks[0] });
    const system = createSystem(world, await OPEN_STORES.memory(world.clock), "Notion database");
    expect(system.place.notion.limits.perMinute).toBe(3 * 60);
    const slots = [];
    for (let number = 0; number < STUDENTS; number++) {
      const [{ name }, time] = [inventStudent(number), SUNDAY_TIMES[number % SUNDAY_TIMES.length]];
      await system.place.addStudent(name, { meets: `Sundays ${time}` });
      slots.push(`${name} ${sunday} ${time} completed`);
    }
    for (const at of ticks) world.after(at - ticks[0], undefined, () => void system.tick());
    await system.run(ticks[1] + DAY);

    const runs = [...system.runs.latest.values()];
    expect(world.broken).toEqual([]);
    expect(
      runs.map(({ student, when, status }) => `${student.name} ${when.date} ${when.time} ${status}`).sort(),
    ).toEqual(slots);
    expect(world.fired["draft paid for"]).toBe(STUDENTS);
  },
  300_000,
);
