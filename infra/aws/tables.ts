import { RemovalPolicy, Validations } from "aws-cdk-lib";
import {
  type Attribute,
  AttributeType,
  BillingMode,
  ProjectionType,
  Table,
  TableEncryption,
} from "aws-cdk-lib/aws-dynamodb";
import type { Construct } from "constructs";
import { RUNS_TABLE } from "../../shared/storage/dynamo-records.ts";
import { TRACES_TABLE } from "../../shared/trace/dynamo-store.ts";

const text = (name: string): Attribute => ({ name, type: AttributeType.STRING });

const everyTable = { billingMode: BillingMode.PAY_PER_REQUEST, encryption: TableEncryption.AWS_MANAGED };

/** Holds student content, so it has no backups and is deleted with the stack. */
export function createRunsTable(scope: Construct): Table {
  const table = new Table(scope, "Runs", {
    ...everyTable,
    partitionKey: text(RUNS_TABLE.partitionKey),
    sortKey: text(RUNS_TABLE.sortKey),
    timeToLiveAttribute: RUNS_TABLE.timeToLive,
    removalPolicy: RemovalPolicy.DESTROY,
  });
  table.addLocalSecondaryIndex({
    indexName: RUNS_TABLE.index.name,
    sortKey: text(RUNS_TABLE.index.sortKey),
    projectionType: ProjectionType.INCLUDE,
    nonKeyAttributes: [...RUNS_TABLE.index.attributes],
  });
  Validations.of(table).acknowledge({
    id: "AwsSolutions-DDB3",
    reason: "Point-in-time recovery would keep transcripts and drafts for 35 days after they were deleted.",
  });
  return table;
}

/** Holds no student content and is the only history of runs, so it has backups and is kept when the stack is deleted. */
export function createTracesTable(scope: Construct): Table {
  const table = new Table(scope, "Traces", {
    ...everyTable,
    partitionKey: text(TRACES_TABLE.partitionKey),
    sortKey: text(TRACES_TABLE.sortKey),
    timeToLiveAttribute: TRACES_TABLE.timeToLive,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });
  for (const [indexName, key] of Object.entries(TRACES_TABLE.indexes)) {
    table.addGlobalSecondaryIndex({ indexName, partitionKey: text(key), sortKey: text(TRACES_TABLE.indexSortKey) });
  }
  return table;
}
