import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useListener } from "../client/hooks.ts";
import { Icon } from "../components/icon.tsx";

/** With `onFiles`, several files can be chosen at once, and go there. */
type Props = { title: string; hint?: string; onFile(file: File): void; onFiles?(files: File[]): void };

/** Takes a file dropped anywhere on the page. It sets no `accept`, since phones grey out types they do not know. */
export function FileDrop({
  title,
  hint = "Choose or drop a transcript: captions, text, Word, PDF or JSON",
  onFile,
  onFiles,
}: Props): VNode {
  const [isOver, setOver] = useState(false);
  function take(list: FileList | null | undefined): void {
    const files = [...(list ?? [])];
    if (onFiles && files.length > 1) onFiles(files);
    else if (files[0]) onFile(files[0]);
  }
  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    take(input.files);
    // Otherwise choosing the same file again would fire no change event.
    input.value = "";
  }
  useListener<DragEvent>(window, "dragover", (event) => setOver(event.dataTransfer?.types.includes("Files") ?? false));
  useListener(window, "dragleave", () => setOver(false));
  useListener<DragEvent>(window, "drop", (event) => {
    setOver(false);
    take(event.dataTransfer?.files);
  });
  return (
    <label class={isOver ? "drop over" : "drop"}>
      <input type="file" multiple={!!onFiles} class="visually-hidden" onChange={choose} />
      <Icon name="upload" />
      <span>
        <strong>{title}</strong> <span>{hint}</span>
      </span>
    </label>
  );
}
