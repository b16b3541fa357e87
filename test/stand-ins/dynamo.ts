import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { CreateTableCommand, DynamoDBClient, waitUntilTableExists } from "@aws-sdk/client-dynamodb";
import dynalite from "dynalite";
import { RUNS_TABLE } from "../../shared/storage/dynamo-records.ts";
import { TRACES_TABLE } from "../../shared/trace/dynamo-store.ts";
import { awsClientConfig } from "../../shared/wiring/aws/client-config.ts";

const keys = (partition, sort) => [
  { AttributeName: partition, KeyType: "HASH" },
  { AttributeName: sort, KeyType: "RANGE" },
];
const strings = (...names) => names.map((AttributeName) => ({ AttributeName, AttributeType: "S" }));

const RECORDS_TABLE = {
  KeySchema: keys(RUNS_TABLE.partitionKey, RUNS_TABLE.sortKey),
  AttributeDefinitions: strings(RUNS_TABLE.partitionKey, RUNS_TABLE.sortKey, RUNS_TABLE.index.sortKey),
  LocalSecondaryIndexes: [
    {
      IndexName: RUNS_TABLE.index.name,
      KeySchema: keys(RUNS_TABLE.partitionKey, RUNS_TABLE.index.sortKey),
      Projection: { ProjectionType: "INCLUDE", NonKeyAttributes: [...RUNS_TABLE.index.attributes] },
    },
  ],
};

/** The tables as `CreateTable` takes them. A test holds the stack's template to the same definitions. */
export const TABLE_DEFINITIONS = {
  runs: RECORDS_TABLE,
  students: RECORDS_TABLE,
  traces: {
    KeySchema: keys(TRACES_TABLE.partitionKey, TRACES_TABLE.sortKey),
    AttributeDefinitions: strings(
      TRACES_TABLE.partitionKey,
      TRACES_TABLE.sortKey,
      TRACES_TABLE.indexSortKey,
      ...Object.values(TRACES_TABLE.indexes),
    ),
    GlobalSecondaryIndexes: Object.entries(TRACES_TABLE.indexes).map(([IndexName, partition]) => ({
      IndexName,
      KeySchema: keys(partition, TRACES_TABLE.indexSortKey),
      Projection: { ProjectionType: "ALL" },
    })),
  },
};

/** DynamoDB on loopback, in this process, with a runs table and a traces table. `env` points a command or the real wiring at them. */
export async function startDynamo() {
  const server = dynalite({ createTableMs: 0 });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const credentials = { accessKeyId: "dummy", secretAccessKey: "dummy" };
  const newClient = () => new DynamoDBClient({ ...awsClientConfig(), endpoint, region: "us-east-1", credentials });
  const client = newClient();

  async function newTable(kind: keyof typeof TABLE_DEFINITIONS, TableName = `${kind}-${randomUUID()}`) {
    await client.send(
      new CreateTableCommand({ TableName, BillingMode: "PAY_PER_REQUEST", ...TABLE_DEFINITIONS[kind] }),
    );
    await waitUntilTableExists({ client, minDelay: 0.01, maxDelay: 0.1, maxWaitTime: 30 }, { TableName });
    return TableName;
  }

  const [runsTable, tracesTable] = await Promise.all([newTable("runs"), newTable("traces")]);
  return {
    endpoint,
    client,
    newClient,
    newTable,
    runsTable,
    tracesTable,
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_EC2_METADATA_DISABLED: "true",
      MENTOR_RUNS_TABLE: runsTable,
      MENTOR_TRACES_TABLE: tracesTable,
    },
    async close() {
      client.destroy();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
