import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";

/** With Hono's defaults for `nosniff`, `no-referrer` and the same-origin opener and resource policies. */
export const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: "DENY",
  // Whether a domain and its subdomains require HTTPS is for its owner to decide.
  strictTransportSecurity: false,
  // These do nothing for a page that loads only its own files in a current browser.
  originAgentCluster: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
});

/** Responses hold student content, so no browser or proxy may keep a copy. */
export const noStore: MiddlewareHandler = async (context, next) => {
  await next();
  context.res.headers.set("cache-control", "no-store");
};
