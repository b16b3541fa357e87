import * as z from "zod";
import { commonFields } from "../../drafting/request.ts";
import { listOpenItems, setItemStatus } from "../../practice/items.ts";
import { itemView } from "../../practice/views.ts";
import { ITEM_STATUSES, OWNERS } from "../../students/notes/lines.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { studentParameter } from "../lists.ts";
import { openStoppable, openToChange } from "../practice.ts";
import { namedItem, warnings } from "../record-schemas.ts";
import { booleanParameter, NO_QUERY } from "../request/query.ts";
import { jsonResponse } from "../responses.ts";
import { idParams, withUrlId } from "../url-ids.ts";

const itemList = z
  .object({
    items: z.array(namedItem),
    complete: z.boolean().describe("False if not every student was read in time. Ask again, without `refresh`."),
    warnings,
  })
  .meta({ id: "ItemList" });

export const itemRoutes: Route[] = [
  defineRoute({
    operationId: "listItems",
    summary: "List the open action items",
    method: "get",
    path: "/v1/items",
    query: z.object({
      student: studentParameter,
      owner: z
        .enum(OWNERS)
        .optional()
        .describe(`One of ${OWNERS.join(", ")}.`),
      refresh: booleanParameter.optional().describe("true to read every Notion page again, or false."),
    }),
    responses: { 200: jsonResponse(itemList, "By student, oldest first.") },
    async handle(api, { query }) {
      const { practice, until } = await openStoppable(api);
      const { items, complete, warnings } = await withUrlId("student", query.student, (student) =>
        listOpenItems(practice, { ...query, student }, { until }),
      );
      return Response.json({ items, complete, warnings } satisfies z.output<typeof itemList>);
    },
  }),

  defineRoute({
    operationId: "changeItem",
    summary: "Tick, drop or reopen an action item",
    method: "patch",
    path: "/v1/items/{id}",
    params: idParams("An item's id."),
    query: NO_QUERY,
    body: z.strictObject({
      status: z.enum(ITEM_STATUSES).exclude(["replaced"]),
      student: commonFields.student.describe("Whose item it is. On Notion, this saves reading everyone.").optional(),
    }),
    responses: {
      200: jsonResponse(itemView.extend({ warnings }).meta({ id: "ChangedItem" }), "The item as it is now."),
    },
    async handle(api, { params, body: { status, student } }) {
      const practice = await openToChange(api);
      const { items, warnings } = await withUrlId("item", params.id, (id) =>
        setItemStatus(practice, [id], status, student),
      );
      return Response.json({ ...items[0], warnings });
    },
  }),
];
