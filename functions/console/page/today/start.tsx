import type { VNode } from "preact";
import { useListener } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { FileDrop } from "../forms/file-drop.tsx";
import { prefillNextForm } from "../forms/form-values.ts";

/** A transcript dropped, chosen or pasted here opens the form with it already filled in. Several go to `onFiles`. */
export function Start({ onFiles }: { onFiles(files: File[]): void }): VNode {
  function writeUp(transcript: File | string): void {
    prefillNextForm({ transcript });
    go(links.form("post-session"));
  }
  useListener<ClipboardEvent>(document, "paste", ({ clipboardData }) => {
    const pasted = clipboardData?.files[0] ?? clipboardData?.getData("text/plain").trim();
    if (pasted) writeUp(pasted);
  });
  return (
    <section class="start" aria-label="Start">
      <FileDrop title="Write up a session" onFile={writeUp} onFiles={onFiles} />
      <a class="tile" href={links.form("post-session")}>
        <Icon name="file" />
        Paste notes
      </a>
      <a class="tile" href={links.form("pre-session")}>
        <Icon name="brief" />
        Get a brief
      </a>
      <a class="tile" href={links.form("new-student")}>
        <Icon name="person" />
        New student
      </a>
    </section>
  );
}
