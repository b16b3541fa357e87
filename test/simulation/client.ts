import { MINUTE, SECOND } from "../../shared/base/clock.ts";
import { isTransient } from "../../shared/base/errors.ts";
import type { System } from "./system.ts";
import type { World } from "./world.ts";

/** Uses the HTTP API as a person with a phone and a shortcut would, and sends a request again until it is answered. */
export function createClient({ clock, check }: World, system: System) {
  async function send(method: string, path: string, fields?: object, beforeRepeat?: () => Promise<void>) {
    for (let pause = 200; ; pause = Math.min(pause * 4, 30 * MINUTE)) {
      const answer = await system.request(method, path, fields);
      const code = answer?.status >= 400 && answer.body.error.code;
      if (answer && !(code && isTransient(code))) return { ...answer, code };
      await clock.sleep(pause);
      await beforeRepeat?.();
    }
  }

  return {
    send,

    /** Gives the run's id. */
    async start(path: string, fields: object) {
      const { body, code } = await send("POST", `${path}?wait=0`, fields);
      check(!code || ["run_not_found", "input_gone"].includes(code), "outcome", `${path} was refused with ${code}.`);
      return body.id;
    },

    async ended(id: string) {
      for (let pause = 30 * SECOND; ; pause = Math.min(pause * 3, 60 * MINUTE)) {
        await clock.sleep(pause);
        const { status, body } = await send("GET", `/v1/runs/${id}`);
        if (status !== 202) return body;
      }
    },
  };
}

export type Client = ReturnType<typeof createClient>;
