import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { ApiError, startRun } from "../client/api.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { fileProblem } from "./form-request.ts";

type Upload = { key: number; name: string; runId?: string; problem?: string };
export type SeveralFiles = { uploads: Upload[]; send(files: File[], student?: string): void };

/** Starts a run for each file, one at a time, since the gateway limits requests. One bad file does not stop the rest. */
export function useSeveralFiles(onSent?: () => void): SeveralFiles {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const sending = useRef(Promise.resolve());
  const nextKey = useRef(0);

  async function outcomeOf(file: File, student?: string): Promise<Partial<Upload>> {
    const problem = fileProblem({ file });
    if (problem) return { problem };
    try {
      return { runId: (await startRun("post-session", { transcript: file, student })).id };
    } catch (error) {
      return { problem: error instanceof ApiError ? error.message : "It could not be sent. Drop it again." };
    }
  }
  function send(files: File[], student?: string): void {
    for (const file of files) {
      const key = nextKey.current++;
      setUploads((before) => [...before, { key, name: file.name }]);
      sending.current = sending.current.then(async () => {
        const outcome = await outcomeOf(file, student);
        setUploads((before) => before.map((upload) => (upload.key === key ? { ...upload, ...outcome } : upload)));
        if (outcome.runId) onSent?.();
      });
    }
  }
  return { uploads, send };
}

export function Uploads({ of: { uploads } }: { of: SeveralFiles }): VNode | null {
  if (uploads.length === 0) return null;
  return (
    <section class="stack tight" aria-label="Your files" aria-live="polite">
      {uploads.map(({ key, name, runId, problem }) => (
        <div key={key} class={`chosen-file ${problem ? "bad" : "good"}`}>
          <Icon name={problem ? "alert" : runId ? "check" : "file"} />
          <span class="row-text">
            <strong>{name}</strong>
            <span class="muted">{problem ?? (runId ? "Sent" : "Sending…")}</span>
          </span>
          {runId && (
            <a class="button small" href={links.run(runId)} aria-label={`Open: ${name}`}>
              Open
            </a>
          )}
        </div>
      ))}
    </section>
  );
}
