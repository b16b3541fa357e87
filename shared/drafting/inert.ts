import { collapseSpace, withoutControls } from "../base/text.ts";
import { factInLine } from "../students/facts.ts";

/** Besides the facts' labels, these change how saved notes are read. */
const SECTION_LABEL = /^(\W*(?:attendance|transcript|private)[*_ ]*):/i;

const HTML_TAG =
  /<(?=\/?(?:a|img|image|script|style|iframe|frame|object|embed|svg|link|meta|base|form|input|video|audio|source|page|database|mention-[a-z]+)[\s/>]|[a-z][\w-]{0,30}[\s/][^<>]{0,200}=|[a-z][\w+.-]{1,31}:[^\s<>]{0,500}>|[^\s<>@]{1,100}@|!--)/gi;

/**
 * Makes a model's text one line that is safe to show or paste anywhere. It stays readable, but holds no working link,
 * image, HTML or terminal code, and no label that would later be read as one of the student's facts.
 */
export function inert(text: string): string {
  const line = collapseSpace(
    withoutControls(text.replace(/[\r\v\f\u0085]/g, " ")).replace(/[\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu, ""),
  )
    .replace(HTML_TAG, "‹")
    .replace(/:\/\/([^\s/:]*)/g, (_, host: string) => `[:]//${host.replaceAll(".", "[.]")}`)
    .replace(/www\.[^\s/]*/gi, (host) => host.replaceAll(".", "[.]"))
    .replace(/\b(javascript|vbscript|data|mailto|tel):(?=\S)/gi, "$1[:]")
    .replace(/(?<=[\w.+-])@(?=[\w-]+\.+[\w-])/g, "[@]")
    .replace(/(?<!!)!+\[/g, "[")
    .replace(/\](?=[([])/g, "] ");
  const label = factInLine(line)?.label ?? SECTION_LABEL.exec(line)?.[1];
  return label === undefined ? line : `${label.trimEnd()} –${line.slice(label.length + 1)}`;
}
