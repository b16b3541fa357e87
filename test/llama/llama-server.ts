import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { tempFolder } from "../support/temp.ts";
import { tinyModel } from "./tiny-model.ts";

/** A real llama-server on loopback, for one test. Returns the settings that point the product at it. */
export async function startLlama(favourites: string[], flags: string[]) {
  const model = join(tempFolder(), "tiny.gguf");
  writeFileSync(model, tinyModel(favourites));
  const fixed = "--host 127.0.0.1 --port 0 --chat-template chatml --parallel 1 --threads 1 --seed 1 --offline".split(
    " ",
  );
  // Only PATH is passed on, since llama-server also takes its options from the environment.
  const server = spawn("llama-server", ["--model", model, ...fixed, ...flags], { env: { PATH: process.env.PATH } });
  onTestFinished(async () => {
    if (server.kill("SIGKILL")) await once(server, "exit");
  });

  const origin = await new Promise((resolve, reject) => {
    let log = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        log += chunk;
        const listening = /listening on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(log);
        if (listening) resolve(listening[1]);
      });
    }
    server.on("error", () => reject(new Error("These tests need llama-server. Run: .ci/llama npm run test:llama")));
    server.on("exit", () => reject(new Error(`llama-server did not start:\n${log}`)));
  });
  return { MENTOR_MODEL: "local:tiny", MENTOR_LOCAL_URL: `${origin}/v1` };
}
