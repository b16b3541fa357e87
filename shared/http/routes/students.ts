import * as z from "zod";
import { formNames } from "../../drafting/forms/forms.ts";
import { attentionList, listAttention } from "../../practice/attention/list.ts";
import { standingView } from "../../practice/attention/standing.ts";
import { erasedView, erasePlan, eraseStudent, planErase } from "../../practice/erase.ts";
import { damagedStudentWarnings } from "../../practice/read-each.ts";
import { addStudent, changeStudent, listStudents, showWithOverview } from "../../practice/students.ts";
import { listedStudentView, milestoneView, studentView } from "../../practice/views.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { studentParameter } from "../lists.ts";
import { openStoppable, openToChange } from "../practice.ts";
import { namedItem, namedSession, warnings } from "../record-schemas.ts";
import { NO_QUERY } from "../request/query.ts";
import { jsonResponse, locationHeader } from "../responses.ts";
import { idParams, withUrlId } from "../url-ids.ts";
import { addStudentBody, asTyped, changeStudentBody } from "./student-bodies.ts";

const params = idParams("A student ID.");

const studentList = z
  .object({
    items: z.array(listedStudentView).describe("Each with the facts that the roster itself tells."),
    today: z.string().describe("The date in the mentor's time zone."),
    fromNotion: z.boolean().describe("Whether a transcript can be taken from Notion."),
    paths: z.array(z.string()).describe("The learning paths that have a guide."),
    forms: z.array(z.string()).describe("The names that a student's `form` may have, besides `none`."),
    warnings,
  })
  .meta({ id: "StudentList" });

const student = studentView.extend({ warnings }).meta({ id: "Student" });

const studentDetails = studentView
  .extend({
    ...standingView.shape,
    today: studentList.shape.today,
    milestones: z.array(milestoneView).describe("Those that the sessions reached, oldest first."),
    sessions: z.array(namedSession).describe("Newest first."),
    items: z.array(namedItem).describe("Open and closed, oldest first."),
    warnings: warnings.describe("`partial` means that not every session was read in time. Ask again for more."),
  })
  .meta({ id: "StudentDetails" });

export const studentRoutes: Route[] = [
  defineRoute({
    operationId: "listStudents",
    summary: "List students",
    method: "get",
    path: "/v1/students",
    responses: { 200: jsonResponse(studentList, "The whole roster.") },
    async handle(api) {
      const { practice } = await openStoppable(api);
      return Response.json({
        items: await listStudents(practice),
        today: practice.today,
        fromNotion: api.services.profile === "notion",
        paths: api.services.prompts.guides.map(({ name }) => name),
        forms: formNames(api.services.prompts),
        warnings: await damagedStudentWarnings(practice),
      } satisfies z.output<typeof studentList>);
    },
  }),

  // Before `/v1/students/{id}`, which would take `attention` for an ID.
  defineRoute({
    operationId: "listAttention",
    summary: "List every student with their next session, and why they need attention if they do",
    method: "get",
    path: "/v1/students/attention",
    query: z.object({ after: studentParameter.describe("The ID of the last student in a partial answer.") }),
    responses: { 200: jsonResponse(attentionList.meta({ id: "AttentionList" }), "Those who were read in time.") },
    async handle(api, { query }) {
      const { practice, until } = await openStoppable(api);
      return Response.json(await listAttention(practice, query, { until }));
    },
  }),

  defineRoute({
    operationId: "addStudent",
    summary: "Add a student",
    method: "post",
    path: "/v1/students",
    query: NO_QUERY,
    body: addStudentBody,
    responses: { 201: { ...jsonResponse(student, "Added."), headers: locationHeader("The student's address.") } },
    async handle(api, { body: { name, allow, ...fields }, origin }) {
      const allowNamesake = allow?.includes("student_exists");
      const added = await addStudent(await openToChange(api), { ...asTyped(fields), name }, { allowNamesake });
      const headers = { location: `${origin}/v1/students/${added.id}` };
      return Response.json(added satisfies z.output<typeof student>, { status: 201, headers });
    },
  }),

  defineRoute({
    operationId: "getStudent",
    summary: "Read a student, with their sessions and items",
    method: "get",
    path: "/v1/students/{id}",
    params,
    responses: { 200: jsonResponse(studentDetails, "The student's record.") },
    async handle(api, request) {
      const { practice, until } = await openStoppable(api);
      const { details, overview } = await withUrlId("student", request.params.id, (id) =>
        showWithOverview(practice, id, until),
      );
      return Response.json({ ...details, ...overview } satisfies z.output<typeof studentDetails>);
    },
  }),

  defineRoute({
    operationId: "changeStudent",
    summary: "Change the fields that are given; an empty value or null clears one",
    method: "patch",
    path: "/v1/students/{id}",
    params,
    query: NO_QUERY,
    body: changeStudentBody,
    responses: { 200: jsonResponse(student, "The student as they are now.") },
    async handle(api, { params, body: { revision, allow, ...fields } }) {
      const practice = await openToChange(api);
      const options = { revision, allowNamesake: allow?.includes("student_exists") };
      const changed = await withUrlId("student", params.id, (id) =>
        changeStudent(practice, id, asTyped(fields), options),
      );
      return Response.json(changed satisfies z.output<typeof student>);
    },
  }),

  defineRoute({
    operationId: "planErase",
    summary: "Say what erasing a student would remove, and change nothing",
    method: "get",
    path: "/v1/students/{id}/erase-plan",
    params,
    responses: { 200: jsonResponse(erasePlan.meta({ id: "ErasePlan" }), "What would go.") },
    async handle(api, request) {
      const { practice } = await openStoppable(api);
      return Response.json(await withUrlId("student", request.params.id, (id) => planErase(practice, id)));
    },
  }),

  defineRoute({
    operationId: "eraseStudent",
    summary: "Erase a student's record, runs and transcripts for good",
    method: "delete",
    path: "/v1/students/{id}",
    params,
    query: NO_QUERY,
    responses: { 200: jsonResponse(erasedView.meta({ id: "Erased" }), "What went, and what remains.") },
    async handle(api, request) {
      const practice = await openToChange(api);
      return Response.json(await withUrlId("student", request.params.id, (id) => eraseStudent(practice, id)));
    },
  }),
];
