import { MINUTE, SECOND } from "../../shared/base/clock.ts";
import { addDays } from "../../shared/base/dates.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { createClient } from "./client.ts";
import { REFUSED } from "./faulty-services.ts";
import { seededRandom } from "./random.ts";
import { editedNotesOf, inventStudent, type Student, transcriptOf } from "./students.ts";
import type { System } from "./system.ts";
import type { World } from "./world.ts";

/** Tags from here up belong to students who are not on the roster at the start. */
const FIRST_NEWCOMER = 600;

/** Drafts, redoes, approves and deletes runs. */
export function createMentor(world: World, system: System, roster: Student[], seed: number) {
  const { clock, check, count } = world;
  const { send, start, ended } = createClient(world, system);
  /** By the session's date, which is each story's own: whose it is, and what may rightly fail its runs. */
  const stories = new Map<
    string,
    { student: Student; mayFailWith: string[]; asksToSave: boolean; isCorrected?: boolean }
  >();
  let unfinished = 0;

  async function approve(id: string, verdict: object) {
    const { body, code } = await send("POST", `/v1/runs/${id}/approve`, verdict);
    const refusals = ["already_saved", "student_exists", "run_not_found"];
    check(code ? refusals.includes(code) : body.approvedAt, "outcome", `Approving ${id} gave ${code}.`);
    count(code ? `approval refused with ${code}` : "approval answered");
    return code;
  }

  async function forget(id: string, afterMs: number) {
    await clock.sleep(afterMs);
    await send("DELETE", `/v1/runs/${id}`);
    check((await send("GET", `/v1/runs/${id}`)).status === 404, "deleted", `${id} is served after its deletion.`);
  }

  /** One session's paperwork. A `plain` story has no twists: it is drafted, then approved in the way named. */
  async function tell(number: number, workflow: WorkflowName, plain?: "at once" | "by hand") {
    const random = seededRandom(`story ${seed} ${number}`);
    const twist = (share: number, name: string) => !plain && random.chance(share) && (count(name) ?? true);
    const isNew = workflow === "new-student";
    const stranger = inventStudent(FIRST_NEWCOMER + number);
    const student = isNew ? stranger : random.pick(roster);
    const date = addDays("2019-01-01", number);
    const story = { student, mayFailWith: isNew ? ["student_exists"] : [], asksToSave: false };
    stories.set(date, story);

    const fields: Record<string, unknown> = { student: student.name, date };
    if (workflow !== "pre-session") fields.transcript = transcriptOf(student, number);
    if (!isNew && twist(0.02, "request for an unknown student")) {
      fields.student = stranger.name;
      story.mayFailWith.push("student_not_found");
    } else if (workflow === "post-session" && twist(0.04, "transcript sent for the wrong student")) {
      fields.student = random.pick(roster.filter((other) => other !== student)).name;
      story.mayFailWith.push("transcript_mismatch");
    } else if (twist(0.01, "request that the model refuses")) {
      fields.instructions = REFUSED;
      story.mayFailWith.push("model_refused");
    }
    if (fields.transcript && (plain === "at once" || twist(0.3, "request to save at once"))) {
      Object.assign(fields, { approve: true, allow: ["needs_review"] });
      story.asksToSave = true;
    }

    const submit = () => start(`/v1/${workflow}`, fields);
    const [id] = await Promise.all([submit(), twist(0.2, "request sent twice at once") && submit()]);
    if (twist(0.05, "run deleted in mid-flight")) {
      await forget(id, random.between(0, 30 * SECOND));
      return void (random.chance(0.5) && (await submit()));
    }

    let run = await ended(id);
    if (story.mayFailWith.includes(run.error?.code) && !isNew) {
      run = await ended(await start(`/v1/runs/${id}/redo`, { student: student.name, instructions: "" }));
    }
    if (run.status !== "completed" || workflow === "pre-session") return;

    if (!run.approvedAt) {
      const ids = [run.id];
      if (twist(0.2, "redo approved against its original")) {
        const rival = await ended(await start(`/v1/runs/${run.id}/redo`, { instructions: "Shorter." }));
        if (rival.status === "completed") ids.push(rival.id);
      }
      if (twist(0.2, "approval sent twice at once")) ids.push(run.id);
      const lines = plain ? 120 : random.pick([0, 0, 0, 0, 0, 0, 3, 3, 3, 120]);
      const verdict = lines > 0 && !fields.approve ? { notes: editedNotesOf(student, lines) } : {};
      story.asksToSave = true;
      await Promise.all([
        ...ids.map((each) => clock.sleep(random.between(0, 2 * SECOND)).then(() => approve(each, verdict))),
        twist(0.06, "run deleted during its approval") && forget(run.id, random.between(0, 3 * SECOND)),
      ]);
    }
    if (twist(0.08, "request sent again after approval")) await submit();
  }

  return {
    stories,
    unfinished: () => unfinished,
    tell,
    beginAt(at: number, story: () => Promise<void>) {
      unfinished++;
      world.after(at - clock.now(), undefined, () => void story().then(() => unfinished--));
    },
    async tickAt(at: number) {
      await clock.sleep(at - clock.now());
      // The Scheduler tries again by itself.
      while (await system.tick().catch(() => true)) await clock.sleep(MINUTE);
    },
  };
}

export type Mentor = ReturnType<typeof createMentor>;
