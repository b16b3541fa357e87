import { FIRST_REVISION, NO_EDITS } from "../../../../../shared/runs/edits/edits.ts";
import { isSame, mergeEdits } from "../../../../../shared/runs/edits/merge.ts";
import type { RunEdits } from "../../../../../shared/runs/edits/schema.ts";
import { ApiError, type Run } from "../../client/api.ts";
import { clearStored } from "../../client/storage.ts";
import { getLatest, isFrozen, putEdits } from "../api.ts";
import { storeUnsaved, takeUnsaved, type Unsaved } from "./unsaved.ts";

const PAUSE_MS = 500;
const RETRY_MS = 5000;
/** A save that arrives without its answer is among the first to fail, as the connection goes. */
const FAILED_SAVES_KEPT = 5;

export const newLineId = (): string => `new-${Math.random().toString(36).slice(2, 10)}`;

export function keptEditsOf({ keptEdits }: Run): RunEdits {
  const { edits, report, notes } = keptEdits ?? NO_EDITS;
  return { edits, report, notes };
}

const revisionOf = ({ keptEdits }: Run): string => keptEdits?.revision ?? FIRST_REVISION;

/** Keeps one screen's edits and the server's in step. Whatever the server does not have yet is in localStorage. */
export class EditSync {
  edits: RunEdits;
  /** Why the last save failed. */
  error?: ApiError;
  /** How often edits from another tab or device have come in. */
  merges = 0;

  private run: Run;
  private sent: RunEdits[] = [];
  private saving?: Promise<void>;
  private timer?: number;
  private isOpen = true;
  private readonly screenId = newLineId();
  private readonly onChange: (run: Run) => void;

  constructor(run: Run, onChange: (run: Run) => void) {
    this.run = run;
    this.onChange = onChange;
    this.edits = keptEditsOf(run);
    for (const unsaved of takeUnsaved(run)) this.edits = this.merged(unsaved, this.edits);
    this.store();
    this.saveAfter(0);
  }

  get revision(): string {
    return revisionOf(this.run);
  }

  get isSaved(): boolean {
    return isSame(this.edits, keptEditsOf(this.run));
  }

  change(edits: RunEdits): void {
    this.edits = edits;
    this.store();
    this.saveAfter(PAUSE_MS);
    this.onChange(this.run);
  }

  /** Takes in the run as the server has just given it. An answer that was overtaken by a later one is ignored. */
  receive(run: Run): void {
    if (run === this.run || Number(revisionOf(run)) < Number(this.revision)) return;
    const [base, theirs] = [keptEditsOf(this.run), keptEditsOf(run)];
    if (!isSame(theirs, base) && !this.sent.some((each) => isSame(each, theirs))) this.merges++;
    this.edits = this.merged({ base, edits: this.edits, sent: this.sent }, theirs);
    if (revisionOf(run) !== this.revision) this.sent = [];
    this.run = run;
    this.store();
  }

  /** Resolves once the server has every edit, or the run can no longer take any. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.saving ??= this.saveAll().finally(() => {
      this.saving = undefined;
      this.onChange(this.run);
    });
    return this.saving;
  }

  /** A failure shows in `error`. */
  saveAfter(delay: number): void {
    clearTimeout(this.timer);
    if (!this.isSaved) this.timer = window.setTimeout(() => this.save().catch(() => {}), delay);
  }

  close(): void {
    this.isOpen = false;
    this.saveAfter(0);
  }

  private async saveAll(): Promise<void> {
    try {
      while (!this.isSaved && !isFrozen(this.run)) await this.saveOnce();
      this.error = undefined;
    } catch (error) {
      if (error instanceof ApiError) this.error = error;
      if (this.error?.code === "run_not_found") clearStored(this.run.id);
      if (this.isOpen && (this.error?.isTransient || this.error?.status === 409)) this.saveAfter(RETRY_MS);
      throw error;
    }
  }

  private async saveOnce(): Promise<void> {
    const sent = this.edits;
    this.sent = [...this.sent.slice(0, FAILED_SAVES_KEPT), sent];
    this.store();
    try {
      const run = await putEdits(this.run.id, sent, this.revision);
      // The server tidies spaces and control characters. That is not someone else's edit.
      this.sent = [keptEditsOf(run)];
      if (this.edits === sent) this.edits = keptEditsOf(run);
      this.receive(run);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      this.receive(await getLatest(this.run.id));
      if (error.code !== "changed_meanwhile" && !isFrozen(this.run)) throw error;
    }
  }

  /** If `theirs` is what was sent, the save arrived even though its answer did not. */
  private merged({ base, edits, sent = [] }: Unsaved, theirs: RunEdits): RunEdits {
    if ([base, ...sent].some((each) => isSame(each, theirs))) return edits;
    return mergeEdits({ base, ours: edits, theirs }, this.run.sections ?? [], newLineId);
  }

  private store(): void {
    const unsaved = { base: keptEditsOf(this.run), edits: this.edits, sent: this.sent };
    storeUnsaved(this.run.id, this.screenId, this.isSaved ? undefined : unsaved);
  }
}
