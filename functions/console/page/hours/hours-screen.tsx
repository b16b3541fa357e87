import type { VNode } from "preact";
import type { Hours } from "../../../../shared/practice/hours/view.ts";
import { call } from "../client/api.ts";
import { download } from "../client/download.ts";
import { formatMonth } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { isPartial, useWholeAnswer } from "../client/partial.ts";
import { Empty, ErrorNotice, LoadState } from "../components/notices.tsx";
import { ReadWarnings } from "../components/read-warnings.tsx";
import { Screen } from "../components/screen.tsx";
import { SessionRows, Totals } from "./bill.tsx";

function monthAfter(month: string, count: number): string {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

/** Without a month, the server gives the current one. */
export function HoursScreen({ month }: { month?: string }): VNode {
  const loaded = useWholeAnswer<Hours>((signal, last) =>
    call("hours", { query: { month, asOf: last && isPartial(last) ? String(last.asOf) : undefined }, signal }),
  );
  const saving = useAction();
  const hours = loaded.value;
  if (!hours) {
    return (
      <Screen title="Hours" above={"\u00a0"}>
        <LoadState of={loaded} />
      </Screen>
    );
  }

  const [before, after] = [monthAfter(hours.month, -1), monthAfter(hours.month, 1)];
  return (
    <Screen title="Hours" above={formatMonth(hours.month, { month: "long", year: "numeric" })}>
      <div class="months">
        <a class="button small" href={links.hours(before)}>
          <span aria-hidden="true">‹</span> {formatMonth(before, { month: "short" })}
        </a>
        <a class="button small" href={links.hours(after)}>
          {formatMonth(after, { month: "short" })} <span aria-hidden="true">›</span>
        </a>
        {hours.complete && hours.rows.length > 0 && (
          <button
            type="button"
            class="button small"
            aria-busy={saving.busy}
            onClick={() => saving.run(() => saveCsv(hours))}
          >
            Download CSV
          </button>
        )}
      </div>
      <ErrorNotice error={saving.error} />
      <LoadState of={loaded} />
      <ReadWarnings warnings={hours.warnings} />
      {hours.complete && hours.rows.length === 0 && (
        <Empty icon="chart" title="No sessions this month">
          A session counts here once you have approved its notes.
        </Empty>
      )}
      <Totals hours={hours} />
      <SessionRows rows={hours.rows} />
    </Screen>
  );
}

async function saveCsv({ month, asOf }: Hours): Promise<void> {
  const csv = await call<string>("hours", { query: { month, format: "csv", asOf: String(asOf) } });
  // Without the byte order mark, Excel garbles accented names.
  download(`hours-${month}.csv`, new Blob(["\ufeff", csv], { type: "text/csv" }));
}
