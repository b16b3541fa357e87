import * as z from "zod";
import { exportStudents } from "../../practice/export/export-students.ts";
import { studentsExport } from "../../practice/export/format.ts";
import { exportMarkdown } from "../../practice/export/markdown.ts";
import { fromLineField, importFile, importResult } from "../../practice/import/import-file.ts";
import type { Api } from "../api.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { openStoppable } from "../practice.ts";
import { NO_QUERY } from "../request/query.ts";
import { jsonOrTextResponse, jsonResponse, plainText } from "../responses.ts";
import { idParams, withUrlId } from "../url-ids.ts";

const exportQuery = z.object({
  format: z.enum(["json", "markdown"]).optional().describe("json, the default, to import; or markdown, to read."),
});

const EXPORTED = {
  200: jsonOrTextResponse(
    studentsExport.meta({ id: "StudentsExport" }),
    "The export, private notes included. If time runs out there is none, and the error is `timeout`.",
  ),
};

async function exportResponse(api: Api, id: string | undefined, { format }: z.output<typeof exportQuery>) {
  const { practice, until } = await openStoppable(api);
  const data = await withUrlId("student", id, (sought) => exportStudents(practice, sought, { until }));
  return format === "markdown" ? plainText(exportMarkdown(data).trimEnd()) : Response.json(data);
}

/** These go before the students' routes, whose `/v1/students/{id}` would take `export` for an ID. */
export const importExportRoutes: Route[] = [
  defineRoute({
    operationId: "importStudents",
    summary: "Import a roster or an export",
    method: "post",
    path: "/v1/students/import",
    query: NO_QUERY,
    body: z.strictObject({
      file: z
        .union([z.string(), z.instanceof(Uint8Array)])
        .describe("A roster as CSV or TSV, or an export, as text or a file."),
      dryRun: z.boolean().describe("Say what would happen, and save nothing.").optional(),
      fromLine: fromLineField,
    }),
    responses: {
      200: jsonResponse(
        importResult.meta({ id: "ImportResult" }),
        "If `left` is above 0, time ran out. Send the same file again, with `nextLine` as `fromLine`.",
      ),
    },
    async handle(api, { body: { file, ...options } }) {
      const { practice, until } = await openStoppable(api);
      const bytes = typeof file === "string" ? Buffer.from(file) : file;
      return Response.json(await importFile(practice, bytes, { ...options, until }));
    },
  }),

  defineRoute({
    operationId: "exportStudents",
    summary: "Export every student",
    method: "get",
    path: "/v1/students/export",
    query: exportQuery,
    responses: EXPORTED,
    handle: (api, { query }) => exportResponse(api, undefined, query),
  }),

  defineRoute({
    operationId: "exportStudent",
    summary: "Export one student",
    method: "get",
    path: "/v1/students/{id}/export",
    params: idParams("A student ID."),
    query: exportQuery,
    responses: EXPORTED,
    handle: (api, { params, query }) => exportResponse(api, params.id, query),
  }),
];
