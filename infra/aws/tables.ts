import { RemovalPolicy, Validations } from "aws-cdk-lib";
import {
  type Attribute,
  AttributeType,
  BillingMode,
  ProjectionType,
  Table,
  TableEncryption,
  type TableProps,
} from "aws-cdk-lib/aws-dynamodb";
import type { Construct } from "constructs";
import { RUNS_TABLE } from "../../shared/storage/dynamo-records.ts";
import { TRACES_TABLE } from "../../shared/trace/dynamo-store.ts";
import { STUDENTS_TABLE_NAME } from "../../shared/wiring/aws/deployment.ts";

const text = (name: string): Attribute => ({ name, type: AttributeType.STRING });

const everyTable = { billingMode: BillingMode.PAY_PER_REQUEST, encryption: TableEncryption.AWS_MANAGED };

/** A table with the keys and the index that `dynamoRecords` needs. */
function createRecordsTable(scope: Construct, id: string, props: Partial<TableProps>): Table {
  const table = new Table(scope, id, {
    ...everyTable,
    partitionKey: text(RUNS_TABLE.partitionKey),
    sortKey: text(RUNS_TABLE.sortKey),
    ...props,
  });
  table.addLocalSecondaryIndex({
    indexName: RUNS_TABLE.index.name,
    sortKey: text(RUNS_TABLE.index.sortKey),
    projectionType: ProjectionType.INCLUDE,
    nonKeyAttributes: [...RUNS_TABLE.index.attributes],
  });
  return table;
}

/** Holds transcripts and drafts, so it has no backups and is deleted with the stack. */
export function createRunsTable(scope: Construct): Table {
  const table = createRecordsTable(scope, "Runs", {
    timeToLiveAttribute: RUNS_TABLE.timeToLive,
    removalPolicy: RemovalPolicy.DESTROY,
  });
  Validations.of(table).acknowledge({
    id: "AwsSolutions-DDB3",
    reason: "Point-in-time recovery would keep transcripts and drafts for 35 days after they were deleted.",
  });
  return table;
}

/** Holds the only copy of the students' records, so nothing in it expires, it has backups, and it is never deleted. */
export const createStudentsTable = (scope: Construct): Table =>
  createRecordsTable(scope, "Students", {
    tableName: STUDENTS_TABLE_NAME,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    removalPolicy: RemovalPolicy.RETAIN,
  });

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
