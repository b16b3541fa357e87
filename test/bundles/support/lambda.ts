import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";

const RUNTIME = fileURLToPath(new URL("runtime.mjs", import.meta.url));
const MAX_PROCESSES = 4;

/** Runs a synthesized bundle as Lambda does: in processes of its own, each kept warm and given one event at a time. */
export function startLambda({ folder, handler, timeoutSeconds, env }) {
  const processes = new Set();
  const idle = [];
  const waiting = [];
  let logged = "";

  const replyOf = (child) =>
    new Promise((resolve, reject) => {
      const died = () => reject(new Error(`The function's process ended.\n${logged}`));
      child.once("exit", died).once("message", (reply) => {
        child.off("exit", died);
        resolve(reply);
      });
    });

  async function acquire() {
    if (idle.length > 0) return idle.pop();
    if (processes.size === MAX_PROCESSES) return new Promise((resolve) => waiting.push(resolve));
    const child = fork(RUNTIME, {
      cwd: folder,
      env: { ...env, LAMBDA_TASK_ROOT: folder, _HANDLER: handler },
      execArgv: [],
      silent: true,
    });
    processes.add(child);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        logged += text;
      });
    }
    await replyOf(child);
    return child;
  }

  return {
    logs: () => logged,
    async invoke(event, remainingMs = timeoutSeconds * 1000) {
      const child = await acquire();
      child.send({ event, deadline: Date.now() + remainingMs });
      const { result, error } = await replyOf(child);
      if (waiting.length > 0) waiting.shift()(child);
      else idle.push(child);
      if (error) throw new Error(error);
      return result;
    },
    /** Kills every process, so the next event gets a cold start. */
    stop() {
      for (const child of processes) child.kill("SIGKILL");
      processes.clear();
      idle.length = 0;
    },
  };
}
