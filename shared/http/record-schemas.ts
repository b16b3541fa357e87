import * as z from "zod";
import { noticeSchema } from "../base/schemas.ts";
import { itemView, sessionView } from "../practice/views.ts";

// The schemas that the routes of students, sessions and items share, under their names in `/openapi.json`.

export const warnings = z.array(noticeSchema);
export const namedSession = sessionView.meta({ id: "Session" });
export const namedItem = itemView.meta({ id: "Item" });
