import { collapseSpace, withoutControls } from "../base/text.ts";

/** Labels that the readers of a student's record act on. */
const RECORD_LABEL =
  /^(\W*(?:(?:learning )?path|current project|session length|next session|meets|attendance|transcript|private)[*_ ]*):/i;

const HTML_TAG =
  /<(?=\/?(?:a|img|image|script|style|iframe|frame|object|embed|svg|link|meta|base|form|input|video|audio|source|page|database|mention-[a-z]+)[\s/>]|[a-z][\w-]{0,30}[\s/][^<>]{0,200}=|[a-z][\w+.-]{1,31}:[^\s<>]{0,500}>|[^\s<>@]{1,100}@|!--)/gi;

/**
 * A model's text as one line that does nothing wherever it is shown or pasted: no link, image, HTML or terminal
 * code, and no label that would later read as one of the student's facts. The words stay readable.
 */
export function inert(text: string): string {
  return collapseSpace(
    withoutControls(text.replace(/[\r\v\f\u0085]/g, " ")).replace(/[\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu, ""),
  )
    .replace(HTML_TAG, "‹")
    .replace(/:\/\/([^\s/:]*)/g, (_, host: string) => `[:]//${host.replaceAll(".", "[.]")}`)
    .replace(/www\.[^\s/]*/gi, (host) => host.replaceAll(".", "[.]"))
    .replace(/\b(javascript|vbscript|data|mailto|tel):(?=\S)/gi, "$1[:]")
    .replace(/(?<=[\w.+-])@(?=[\w-]+\.+[\w-])/g, "[@]")
    .replace(/(?<!!)!+\[/g, "[")
    .replace(/\](?=[([])/g, "] ")
    .replace(RECORD_LABEL, "$1 –");
}
