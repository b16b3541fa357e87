import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Clock } from "../../shared/base/clock.ts";
import { fileRecords } from "../../shared/storage/file-records.ts";
import { fileTraces } from "../../shared/trace/file-store.ts";
import { memoryRecords, memoryTraces } from "../support/memory-stores.ts";
import type { Stores } from "./faulty-services.ts";

export const OPEN_STORES = {
  async memory(clock) {
    return { records: memoryRecords(clock), traces: memoryTraces(), close() {} };
  },

  async files(clock) {
    const home = mkdtempSync(join(tmpdir(), "mentor-simulation-"));
    const close = () => rmSync(home, { recursive: true, force: true });
    return { records: fileRecords(home, clock), traces: fileTraces(home, clock), close };
  },

  async dynamo(clock) {
    const { startDynamo } = await import("../stand-ins/dynamo.ts");
    const { dynamoRecords } = await import("../../shared/storage/dynamo-records.ts");
    const { dynamoTraces } = await import("../../shared/trace/dynamo-store.ts");
    const { client, runsTable, tracesTable, close } = await startDynamo();
    return {
      records: dynamoRecords(client, runsTable, clock),
      traces: dynamoTraces(client, tracesTable, clock),
      close,
    };
  },
} satisfies Record<string, (clock: Clock) => Promise<Stores & { close(): unknown }>>;

export type StoreKind = keyof typeof OPEN_STORES;
