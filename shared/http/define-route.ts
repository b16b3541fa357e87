import type { RouteConfig } from "@hono/zod-openapi";
import { AppError } from "../base/errors.ts";
import type { FieldsSchema } from "../base/request-fields.ts";
import type { Api } from "./api.ts";
import type { App } from "./app.ts";
import type { Access, TokenSource } from "./middleware/token.ts";
import { describeBody, readBody } from "./request/body.ts";
import { invalidQuery, querySchema } from "./request/query.ts";
import { ERROR_RESPONSES, type Responses } from "./responses.ts";

/** A request that has passed the token check and validation. */
export type ValidRequest<Params = unknown, Query = unknown, Body = unknown> = {
  params: Params;
  query: Query;
  body: Body;
  /** For links back to this server. */
  origin: string;
  tokenSource: TokenSource;
  access: Access;
};

type Declaration<Host, Params, Query, Body> = {
  operationId: string;
  summary: string;
  method: RouteConfig["method"];
  /** Such as `/v1/runs/{id}`. Only `/v1` paths are allowed, because those are the ones that require the token. */
  path: `/v1/${string}`;
  params?: FieldsSchema<Params>;
  query?: FieldsSchema<Query>;
  body?: FieldsSchema<Body>;
  /** The error responses are added to these. */
  responses: Responses;
  handle(api: Host, request: ValidRequest<Params, Query, Body>): Promise<Response>;
};

export type Route<Host = Api> = {
  /** The route's entry in `/openapi.json`. */
  openApi: RouteConfig;
  addTo: (app: App, api: Host) => void;
};

/** One declaration gives a route its validation, its handler's types and its entry in `/openapi.json`. */
export function defineRoute<Params, Query, Body, Host extends Api = Api>(
  declaration: Declaration<Host, Params, Query, Body>,
): Route<Host> {
  const { params, query, body, responses, handle, ...operation } = declaration;
  const request = { params, query: query && querySchema(query.shape) };
  return {
    openApi: {
      ...operation,
      request: { ...request, body: body && describeBody(body, operation.method) },
      responses: { ...responses, ...ERROR_RESPONSES },
    },
    addTo(app, api) {
      // Hono validates the path and the query. It is not told of the body, which `readBody` validates.
      app.openapi<RouteConfig, { out: { param: Params; query: Query } }>(
        { ...operation, request, responses, hide: true },
        async ({ req, var: { tokenSource, access } }) =>
          handle(api, {
            params: req.valid("param") as Params,
            query: req.valid("query") as Query,
            body: (body && (await readBody(req.raw, body))) as Body,
            origin: new URL(req.url).origin,
            tokenSource,
            access,
          }),
        (result, { req }) => {
          if (result.success) return undefined;
          if (query && result.target === "query") throw invalidQuery(result.error, query.shape, req.queries());
          throw new AppError("invalid_request", `The path is not valid. Check it against ${operation.path}.`);
        },
      );
    },
  };
}
