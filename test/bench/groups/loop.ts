import { bundle, installPeers } from "../support/processes.ts";
import { interleave, median, timeRatio } from "../support/sampling.ts";
import type { Row } from "../support/table.ts";
import { startTaskModel } from "../support/task-model.ts";

const COLD_ROUNDS = 21;
const WARM_ROUNDS = 7;
const WARM_UPS = 20;
const TIMED_RUNS = 100;

const PEERS = [
  { name: "ai", label: "Vercel `ai`", warm: { under: 1 }, cold: { atMost: 1.1 } },
  { name: "langchain", label: "LangChain", warm: { under: 1 } },
  { name: "runner", label: "the SDK's tool runner" },
  { name: "fetch", label: "bare `fetch`" },
];

/** Times the same agent written on our loop and on each of the other libraries. */
export async function loop(folder: string): Promise<Row[]> {
  installPeers();
  const names = ["ours", ...PEERS.map(({ name }) => name)];
  const bundles = {};
  for (const name of names) bundles[name] = await bundle(`agents/${name}.ts`, folder);

  const model = await startTaskModel();
  try {
    const warm = await interleave(names, WARM_ROUNDS, async (name) => {
      const endsMs = await model.runAgentIn(bundles[name], WARM_UPS + TIMED_RUNS);
      return median(endsMs.slice(WARM_UPS).map((end, at) => end - endsMs[WARM_UPS + at - 1]));
    });
    const cold = await interleave(names, COLD_ROUNDS, async (name) => (await model.runAgentIn(bundles[name], 1))[0]);
    return [
      ...PEERS.map((peer) => timeRatio(`Loop, warm / ${peer.label}`, warm.ours, warm[peer.name], peer.warm)),
      ...PEERS.map((peer) => timeRatio(`Loop, cold / ${peer.label}`, cold.ours, cold[peer.name], peer.cold)),
    ];
  } finally {
    model.close();
  }
}
