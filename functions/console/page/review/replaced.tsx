import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { getRun, type Run } from "../client/api.ts";
import { useLoad } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { isFrozen } from "./api.ts";

/** `failed` and `gone` are of the redo. This draft is then the one to approve after all. */
export type Replacement = "none" | "replaced" | "failed" | "gone";

export function useReplacement(run: Run): Replacement {
  const id = isFrozen(run) ? undefined : run.replacedBy;
  const redo = useLoad(async (signal) => (id ? getRun(id, 0, signal) : undefined));
  useLayoutEffect(() => {
    if (id) redo.reload();
  }, [id]);
  if (!id) return "none";
  return redo.error?.status === 404 ? "gone" : redo.value?.status === "failed" ? "failed" : "replaced";
}

export function ReplacedNotice({ run, replacement }: { run: Run; replacement: Replacement }): VNode | null {
  if (!run.replacedBy || replacement === "none" || replacement === "gone") return null;
  const hasFailed = replacement === "failed";
  return (
    <div class="notice warn" role="status">
      <Icon name="alert" />
      <p>
        {hasFailed
          ? "A redo of this draft failed, so you can still approve this one."
          : "A newer draft has replaced this one. To approve this one after all, delete the newer one."}
      </p>
      <a class={hasFailed ? "button small" : "button small primary"} href={links.run(run.replacedBy)}>
        {hasFailed ? "See why" : "Open the newer draft"}
      </a>
    </div>
  );
}
