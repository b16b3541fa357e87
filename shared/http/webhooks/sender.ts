import * as z from "zod";
import { AppError } from "../../base/errors.ts";
import type { Meeting } from "../../runs/webhooks/record.ts";

/** A service that sends webhooks. */
export type Sender = {
  name: string;
  signatureHeader: string;
  /** Whether the signature is right and under five minutes old. */
  isSigned(request: { headers: Headers; body: Buffer; secret: string; now: number }): boolean;
  /** Called only for a signed body. `answer` is for a sender that expects one. */
  read(json: unknown, secret: string): { meetings: Meeting[]; answer?: object };
};

/** A detail that is missing or has another shape is left out, so that it does not cost the transcript. */
export const detail = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const shortText = detail(z.string().transform((text) => text.slice(0, 300)));

/** Milliseconds since the epoch. */
export const instant = detail(z.iso.datetime({ offset: true }).transform(Date.parse));

export const sessionMinutes = (minutes: number | undefined): number | undefined =>
  minutes !== undefined && minutes >= 1 && minutes <= 1440 ? Math.round(minutes) : undefined;

export function readEvent<Event>(schema: z.ZodType<Event>, json: unknown): Event {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".") || "body";
  throw new AppError(
    "invalid_request",
    `The event's ${field} is missing or cannot be read. Check the webhook's setup.`,
  );
}
