import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import type { Clock } from "../../base/clock.ts";
import { dynamoRecords } from "../../storage/dynamo-records.ts";
import type { RecordStore } from "../../storage/records.ts";
import { dynamoTraces } from "../../trace/dynamo-store.ts";
import type { TraceStore } from "../../trace/store.ts";
import { awsClientConfig } from "./client-config.ts";

// Region, credentials and endpoint come from the AWS SDK's own variables and files.

/** The runs table or the students table, which have the same keys. */
export const recordsTable = (name: string, clock: Clock): RecordStore =>
  dynamoRecords(new DynamoDBClient(awsClientConfig()), name, clock);

export const tracesTable = (name: string, clock: Clock): TraceStore =>
  dynamoTraces(new DynamoDBClient(awsClientConfig()), name, clock);
