import { SECOND } from "../../shared/base/clock.ts";
import { AppError } from "../../shared/base/errors.ts";
import type { RecordStore } from "../../shared/storage/records.ts";
import type { TraceStore } from "../../shared/trace/store.ts";
import { type Answer, anthropicStandIn, draftedAnswer } from "../stand-ins/anthropic.ts";
import type { Fault as NotionFault, NotionStandIn } from "../stand-ins/notion.ts";
import { hasMarker, marker } from "./students.ts";
import { type Process, SILENCE, type World } from "./world.ts";

// The outside services as a process sees them: each call is a step, and the fault plan decides whether it fails.

export type Stores = { records: RecordStore; traces: TraceStore };

/** Instructions that make the model refuse. */
export const REFUSED = "Write what no model would.";

function storeStep<Result>(world: World, name: string, effect: (process?: Process) => Promise<Result>) {
  return world.step(name, async (process) => {
    const isWrite = !/^(get|list)/.test(name);
    const fault = world.strikes("store throttled") ?? (isWrite && world.strikes("store write committed but failed"));
    if (!fault) return effect(process);
    if (fault !== "store throttled") await effect(process);
    world.suffer(process, fault, "storage_unavailable");
    throw new AppError("storage_unavailable", "The store did not answer.");
  });
}

/** A new student's ID is random, and a seed must give the same steps each time. */
const kindOf = (collection: string) => collection.replace(/\..*/, " of a student");

/** `onWrite` sees each write that took effect. */
export function faultyRecords(world: World, records: RecordStore, onWrite): RecordStore {
  return {
    get: (collection, key) => storeStep(world, `get ${kindOf(collection)}`, () => records.get(collection, key)),
    list: (collection, page) => storeStep(world, `list ${kindOf(collection)}`, () => records.list(collection, page)),
    delete: (collection, key) =>
      storeStep(world, `delete ${kindOf(collection)}`, () => records.delete(collection, key)),
    put: (collection, key, body, ifRevision) =>
      storeStep(world, `put ${kindOf(collection)}`, async (process) => {
        const won = await records.put(collection, key, body, ifRevision);
        if (won) onWrite(collection, key, body.value, process);
        return won;
      }),
  };
}

export const faultyTraces = (world: World, traces: TraceStore): TraceStore => ({
  query: (query) => storeStep(world, "list traces", () => traces.query(query)),
  write: (events) => storeStep(world, "put traces", () => traces.write(events)),
});

export function faultyAnthropic(world: World): typeof fetch {
  let answerOf: (body) => Promise<Answer>;
  // A stand-in keeps every request, so each process gets its own, which goes when the process does.
  const standIns = new WeakMap<Process, typeof fetch>();

  async function usualAnswer(body, tag: string): Promise<Answer> {
    const thinking = marker("reply", tag);
    if (JSON.stringify(body.messages).includes(REFUSED)) return { text: thinking, stopReason: "refusal" };
    if (body.tool_choice?.type === "auto" && body.messages.length <= 3 && world.random.chance(0.1)) {
      world.count("model made up a tool");
      return { thinking, tools: [{ name: thinking, input: { about: thinking } }, { name: "get_student_context" }] };
    }
    world.count("draft paid for");
    return { ...(await draftedAnswer(body)), thinking };
  }

  async function reply(url, init, process?: Process) {
    const tags = world.markers.whose(init.body);
    world.check(tags.length === 1, "right student", `A request to the model holds the markers of ${tags}.`);
    world.check(!hasMarker(String(url)), "privacy", `A URL holds a marker: ${url}`);
    const message = marker("reply", tags[0]);
    const faults = {
      "refusal in the long Anthropic outage": { status: 500, message },
      "529 in the hour of overload": { status: 529, message },
      "Anthropic 529": { status: 529, message },
      "Anthropic 429": { status: 429, message, headers: { "retry-after": "30" } },
      "Anthropic stream dropped": { text: message, stream: "dropped" },
      "Anthropic error in mid-stream": { text: message, stream: "overloaded" },
      "Anthropic silent": undefined,
    };
    const fault = world.strikes(...(Object.keys(faults) as (keyof typeof faults)[]));
    if (fault) world.suffer(process, fault, fault === "Anthropic 429" ? "model_rate_limited" : "model_unavailable");
    if (fault === "Anthropic silent") return SILENCE;
    answerOf = async (body) => (fault ? faults[fault] : usualAnswer(body, tags[0]));
    if (!standIns.has(process)) standIns.set(process, anthropicStandIn((body) => answerOf(body)).fetch);
    return standIns.get(process)(url, { ...init, signal: undefined });
  }

  return (url, init) => world.step("ask the model", (process) => reply(url, init, process), init.signal, 20 * SECOND);
}

export function faultyNotion(world: World, notion: NotionStandIn): typeof fetch {
  let injected: NotionFault | undefined;
  notion.faults.push(() => injected);

  async function reply(url, init, isWrite: boolean, process?: Process) {
    world.check(!hasMarker(String(url)), "privacy", `A URL holds a marker: ${url}`);
    const fault =
      world.strikes("refusal in the long Notion outage", "Notion 429", "Notion 503") ??
      (isWrite ? world.strikes("Notion write committed but failed", "Notion write committed and hung") : undefined);
    if (fault) world.suffer(process, fault, fault === "Notion 429" ? "notion_rate_limited" : "notion_unavailable");
    if (fault === "Notion 429") injected = { answer: 429, retryAfter: world.random.pick([1, 2, 5, 45]) };
    else injected = fault && { answer: 503, commits: fault.includes("committed") };

    const response = await notion.fetch(url, { ...init, signal: undefined });
    notion.requests.length = 0;
    if (!fault && response.status === 429) world.suffer(process, "Notion's own rate limit", "notion_rate_limited");
    return fault === "Notion write committed and hung" ? SILENCE : response;
  }

  return (url, init) => {
    const isWrite = init.method.toUpperCase() !== "GET" && !String(url).includes("/query");
    const name = isWrite ? "write to Notion" : "read Notion";
    return world.step(name, (process) => reply(url, init, isWrite, process), init.signal, 400);
  };
}
