import type { RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import { decodeText } from "../../base/decode.ts";
import { AppError } from "../../base/errors.ts";
import { type FieldsSchema, readFields } from "../../base/request-fields.ts";
import { hasFormBody, MULTIPART, readForm, URL_ENCODED } from "./form.ts";
import { mediaTypeOf, readBytes } from "./raw-body.ts";

type Shape = Record<string, z.ZodType>;
/** `objects` is a list of objects, which a form gives as JSON text. */
type FieldKind = "boolean" | "list" | "objects" | "file" | "text";

const BOOLEAN_WORDS = new Map([
  ...["on", "true", "yes", "1"].map((word) => [word, true] as const),
  ...["off", "false", "no", "0"].map((word) => [word, false] as const),
]);

const invalid = (message: string): AppError => new AppError("invalid_request", message);

/**
 * Validates a JSON or form body against one schema. Hono's body validators do not fit: they refuse an empty JSON
 * body, decode every text as UTF-8 and have no size limit.
 */
export async function readBody<Body>(request: Request, schema: FieldsSchema<Body>): Promise<Body> {
  const fields = hasFormBody(request)
    ? await formFields(await readForm(request), schema.shape)
    : await jsonFields(request, schema.shape);
  return readFields(schema, fields);
}

/** The OpenAPI description of what `readBody` accepts for this schema. */
export function describeBody(
  { shape }: z.ZodObject,
  method: RouteConfig["method"],
): NonNullable<RouteConfig["request"]>["body"] {
  const content = (sentAs: Partial<Record<FieldKind, z.ZodString>>, extraFields: Shape = {}) => {
    const fields = Object.entries(shape).map(([name, field]) => {
      const text = sentAs[kindOf(field)];
      if (!text) return [name, field];
      const described = text.meta({ ...text.meta(), description: unwrap(field)?.description });
      return [name, field instanceof z.ZodOptional ? described.optional() : described];
    });
    return { schema: z.strictObject({ ...Object.fromEntries(fields), ...extraFields }) };
  };
  const token = z.string().describe("For a plain HTML form, in place of the Authorization header.").optional();
  const formOnly: Shape = method === "post" ? { token } : {};
  const objects = z.string().meta({ contentMediaType: "application/json" });
  return {
    required: !z.object(shape).safeParse({}).success,
    content: {
      "application/json": content({ file: z.string() }),
      [URL_ENCODED]: content({ file: z.string(), objects }, formOnly),
      [MULTIPART]: content({ file: z.string().meta({ format: "binary" }), objects }, formOnly),
    },
  };
}

const unwrap = (field: z.ZodType | undefined): z.ZodType | undefined =>
  (field instanceof z.ZodOptional || field instanceof z.ZodNullable) && field.def.innerType instanceof z.ZodType
    ? unwrap(field.def.innerType)
    : field;

/** A form has only text and files, so a field's schema decides what its value is converted to. */
function kindOf(field: z.ZodType | undefined): FieldKind {
  const schema = unwrap(field);
  if (schema instanceof z.ZodBoolean) return "boolean";
  if (schema instanceof z.ZodArray) return schema.element instanceof z.ZodObject ? "objects" : "list";
  return schema instanceof z.ZodUnion && schema.safeParse(new Uint8Array()).success ? "file" : "text";
}

/** For such a field, `null` or a form's empty value is a request to clear it. */
const canBeCleared = (field: z.ZodType | undefined): boolean =>
  field instanceof z.ZodOptional && field.def.innerType instanceof z.ZodNullable;

/** An empty body has no fields, `null` counts as absent unless it clears, and one string counts as a list of one. */
async function jsonFields(request: Request, shape: Shape): Promise<unknown> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return {};
  if (!/^application\/(.+\+)?json$/.test(mediaTypeOf(request))) {
    throw new AppError(
      "unsupported_format",
      `The body's type is not supported. Set Content-Type to application/json, ${URL_ENCODED} or ${MULTIPART}.`,
    );
  }
  const json = parseJson(bytes);
  if (typeof json !== "object" || json === null || Array.isArray(json)) return json;
  const given = Object.entries(json).filter(([name, value]) => value !== null || canBeCleared(shape[name]));
  return Object.fromEntries(
    given.map(([name, value]) => [name, typeof value === "string" && kindOf(shape[name]) === "list" ? [value] : value]),
  );
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw invalid("The body is not valid JSON in UTF-8. Check its quotes and commas, or send a form.");
  }
}

/**
 * A browser sends every input, filled in or not, so an empty one counts as absent unless it clears.
 * An empty file that has a name was chosen, and is passed on so that its reader can say that it is empty.
 */
async function formFields(form: FormData, shape: Shape): Promise<Record<string, unknown>> {
  const values = new Map<string, unknown>();
  const lists = new Map<string, unknown[]>();
  const defaults = new Map<string, null | Uint8Array | string>();
  for (const [name, part] of form) {
    if (name === "token") continue;
    if (typeof part === "string" ? part.trim() === "" : part.size === 0) {
      if (part === "" && canBeCleared(shape[name])) defaults.set(name, null);
      if (typeof part !== "string" && part.name && kindOf(shape[name]) === "file") defaults.set(name, new Uint8Array());
      continue;
    }
    if (values.has(name)) throw invalid(`"${name.slice(0, 60)}" was sent twice. Send one value, as text or as a file.`);
    const kind = kindOf(shape[name]);
    const value = await formValue(name, part, kind);
    if (kind === "list" || kind === "objects") {
      const list = lists.get(name) ?? [];
      list.push(value);
      lists.set(name, list);
    } else values.set(name, value);
    if (kind === "file" && shape.fileName && typeof part !== "string" && part.name.trim()) {
      defaults.set("fileName", part.name.slice(-300));
    }
  }
  return Object.fromEntries([...defaults, ...values, ...[...lists].map(([name, list]) => [name, list.flat()])]);
}

async function formValue(name: string, part: string | Blob, kind: FieldKind): Promise<unknown> {
  if (typeof part !== "string") {
    const bytes = new Uint8Array(await part.arrayBuffer());
    return kind === "file" ? bytes : formValue(name, decodeText(bytes), kind);
  }
  if (kind === "boolean") return BOOLEAN_WORDS.get(part.toLowerCase()) ?? part;
  try {
    return kind === "objects" ? JSON.parse(part) : part;
  } catch {
    throw invalid(`In a form, "${name}" takes JSON: a list, or one of its entries. Check its quotes and commas.`);
  }
}
