import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "../base/errors.ts";

export const PAGE_FILES = [
  { path: "/", file: "index.html", type: "text/html" },
  { path: "/app.js", file: "app.js", type: "text/javascript" },
  { path: "/app.css", file: "app.css", type: "text/css" },
  { path: "/icon.svg", file: "icon.svg", type: "image/svg+xml" },
] as const;
type PageFile = (typeof PAGE_FILES)[number];

/** The text of the web page's built files, by name. */
export type PageFiles = Partial<Record<PageFile["file"], string>>;

/** A file that has not been built is skipped, so that the API works without the page. */
export function loadPage(dir: string): PageFiles {
  const built = PAGE_FILES.filter(({ file }) => existsSync(join(dir, file)));
  return Object.fromEntries(built.map(({ file }) => [file, readFileSync(join(dir, file), "utf8")]));
}

export function pageResponse(page: PageFiles, { file, type }: PageFile): Response {
  const text = page[file];
  if (text === undefined) {
    throw new AppError("not_configured", "The web page is not built. Run `npm run build` and start again.");
  }
  return new Response(text, { headers: { "content-type": `${type}; charset=utf-8` } });
}
