import * as z from "zod";
import { WORKFLOWS } from "../base/names.ts";
import { errorSchema } from "../base/schemas.ts";
import { approveRequest, redoRequest } from "../runs/requests.ts";
import { runSchema } from "../runs/view.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { FORM_TYPES } from "./body.ts";
import { runList, runsQuery, studentList, traceList, tracesQuery } from "./lists.ts";
import type { QuerySchema } from "./query.ts";
import { runQuery } from "./run-answer.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Operation = { id: string; summary: string; query?: QuerySchema; body?: z.ZodObject; responses: object };

const ANSWERS = {
  Run: runSchema,
  RunList: runList,
  StudentList: studentList,
  TraceList: traceList,
  Error: z.object({ error: errorSchema }),
};

/** In `input` mode only strict objects are closed, so answers may gain fields and requests may not. */
function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return json;
}

const asJson = (name: keyof typeof ANSWERS) => ({
  "application/json": { schema: { $ref: `#/components/schemas/${name}` } },
});
const ok = (name: keyof typeof ANSWERS, description: string) => ({ 200: { description, content: asJson(name) } });
const location = (description: string) => ({ Location: { description, schema: { type: "string" } } });

const RUN_CONTENT = { ...asJson("Run"), "text/plain": { schema: { type: "string" } } };
const ENDED = { 200: { description: "The run has ended: read `status`.", content: RUN_CONTENT } };
const RUN = {
  ...ENDED,
  202: { description: "The run has not ended yet.", headers: location("Where to poll."), content: RUN_CONTENT },
};
const REDIRECT = {
  303: { description: "For a form that gave `token` as a field.", headers: location("The run's `viewUrl`.") },
};

function requestBody(schema: z.ZodObject): object {
  const json = jsonSchemaOf(schema);
  const fields = (transcript: JsonSchema, more: Record<string, JsonSchema>) => {
    const description = schema.shape.transcript?.unwrap().description;
    const properties = { ...json.properties, ...(description && { transcript: { ...transcript, description } }) };
    return { schema: { ...json, properties: { ...properties, ...more } } };
  };
  const text: JsonSchema = { type: "string" };
  const file: JsonSchema = { type: "string", format: "binary" };
  const token = { ...text, description: "For a plain HTML form, in place of the Authorization header." };
  const forms = FORM_TYPES.map((type) => [type, fields(type.startsWith("multipart") ? file : text, { token })]);
  return {
    required: json.required !== undefined,
    content: { "application/json": fields(text, {}), ...Object.fromEntries(forms) },
  };
}

const operation = ({ id, summary, query, body, responses }: Operation): object => ({
  operationId: id,
  summary,
  parameters: Object.entries(query?.shape ?? {}).map(([name, parameter]) => {
    const { description, ...schema } = jsonSchemaOf(parameter);
    return { name, in: "query", description, schema };
  }),
  requestBody: body && requestBody(body),
  responses: {
    ...responses,
    ...(body && REDIRECT),
    "4XX": { description: "The request was refused.", content: asJson("Error") },
    "5XX": { description: "A setting is wrong, or a service failed.", content: asJson("Error") },
  },
});

function paths(): object {
  const parameters = [{ name: "id", in: "path", required: true, schema: { type: "string" } }];
  const starting = (id: string, summary: string, body: z.ZodObject) =>
    operation({ id, summary, query: runQuery, body, responses: RUN });
  const starts = WORKFLOWS.map((workflow) => {
    const id = workflow.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    return [
      `/v1/${workflow}`,
      { post: starting(id, WORKFLOW_BY_NAME[workflow].summary, WORKFLOW_BY_NAME[workflow].request) },
    ];
  });
  return {
    ...Object.fromEntries(starts),
    "/v1/runs": {
      get: operation({
        id: "listRuns",
        summary: "List runs, without their drafts",
        query: runsQuery,
        responses: ok("RunList", "Newest first."),
      }),
    },
    "/v1/runs/{id}": {
      parameters,
      get: operation({ id: "getRun", summary: "Read a run", query: runQuery, responses: RUN }),
      delete: operation({
        id: "deleteRun",
        summary: "Forget a run's content",
        responses: { 204: { description: "Forgotten. Its trace, and notes that were approved, stay." } },
      }),
    },
    "/v1/runs/{id}/approve": {
      parameters,
      post: operation({
        id: "approveRun",
        summary: "Save the notes, or an edit of them, to the student's record",
        query: runQuery.pick({ format: true }),
        body: approveRequest,
        responses: ENDED,
      }),
    },
    "/v1/runs/{id}/redo": {
      parameters,
      post: starting("redoRun", "Start a new run from this one's stored input", redoRequest),
    },
    "/v1/students": {
      get: operation({
        id: "listStudents",
        summary: "List students",
        responses: ok("StudentList", "The whole roster."),
      }),
    },
    "/v1/traces": {
      get: operation({
        id: "listTraces",
        summary: "Find runs, and return their whole traces",
        query: tracesQuery,
        responses: ok("TraceList", "Newest run first, each run's events in order. A page never splits a run."),
      }),
    },
  };
}

/** OpenAPI 3.1, from the schemas that the routes read requests with. */
export const describeApi = (): object => ({
  openapi: "3.1.0",
  info: { title: "mentor-desk", version: "1", description: "Session briefs, notes and reports for mentors." },
  servers: [{ url: "/" }],
  security: [{ token: [] }],
  paths: paths(),
  components: {
    securitySchemes: { token: { type: "http", scheme: "bearer" } },
    schemas: Object.fromEntries(Object.entries(ANSWERS).map(([name, schema]) => [name, jsonSchemaOf(schema)])),
  },
});
