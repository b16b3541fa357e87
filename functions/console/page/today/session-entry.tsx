import type { VNode } from "preact";
import { startRun } from "../client/api.ts";
import { formatDay, NOT_HELD_TITLES } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { Badge } from "../components/notices.tsx";
import { Entry, ToggleButton, useToggle } from "./entry.tsx";
import { type BookedSession, skipSessions, type WeekSession } from "./requests.ts";

type Session = BookedSession & Partial<WeekSession>;
type Props = { session: Session; isSkipped: boolean; isToday: boolean; onChanged(): void };

export const dateAndTime = ({ date, time }: { date: string; time?: string }): string =>
  time ? `${date}T${time}` : date;

export function SessionEntry({ session, isSkipped, isToday, onChanged }: Props): VNode {
  const { studentId, name, date, time, minutes, ended, brief, draftId, sessionId } = session;
  const request = { student: studentId, date: dateAndTime(session) };
  const skip = useToggle(session, isSkipped, (skipped) => skipSessions({ ...request, skipped }).then(onChanged));
  const briefing = useAction();
  const makeBrief = (): void =>
    briefing.run(async () => {
      const isStillHere = watchPlace();
      const { id } = await startRun("pre-session", request);
      if (isStillHere()) go(links.run(id));
    });

  const when = [!isToday && formatDay(date), time ?? "no time set"].filter(Boolean).join(", ");
  const about = `${name}, ${when}`;
  const link = (label: string, href: string): VNode => (
    <a class="button small" href={href} aria-label={`${label}: ${about}`}>
      {label}
    </a>
  );
  const hasBrief = brief && brief.status !== "failed" && !brief.outOfDate;
  const briefLabel = brief?.outOfDate ? "New brief" : "Make brief";

  function nextSteps(): VNode {
    if (sessionId) return link("Notes", links.session(sessionId));
    if (draftId) return link("Draft", links.run(draftId));
    const openBrief = hasBrief && link("Brief", links.run(brief.runId));
    if (ended || hasBrief) {
      return (
        <>
          {openBrief}
          {ended && link("Write up", links.form("post-session", studentId, request.date))}
        </>
      );
    }
    return (
      <button
        type="button"
        class="button small"
        aria-label={`${briefLabel}: ${about}`}
        aria-busy={briefing.busy}
        onClick={makeBrief}
      >
        {briefLabel}
      </button>
    );
  }

  return (
    <Entry
      href={links.student(studentId)}
      title={name}
      detail={isToday && minutes ? `${when} · ${minutes}\u00a0min` : when}
      isOff={skip.isOn}
      error={skip.error ?? briefing.error}
      badges={skip.isOn ? <Badge>Skipped</Badge> : <State session={session} />}
    >
      {!skip.isOn && nextSteps()}
      {!sessionId && !draftId && <ToggleButton of={skip} label="Skip" about={about} />}
    </Entry>
  );
}

function State({ session: { attendance, draftId, ended, brief } }: { session: Session }): VNode | null {
  if (attendance === "held") return <Badge tone="good">Written up</Badge>;
  if (attendance) return <Badge>{NOT_HELD_TITLES[attendance]}</Badge>;
  if (!brief || draftId || ended) return null;
  if (brief.status === "failed") return <Badge tone="bad">Brief failed</Badge>;
  if (brief.outOfDate) return <Badge tone="warn">Brief out of date</Badge>;
  return brief.status === "completed" ? <Badge tone="good">Brief ready</Badge> : <Badge>Making the brief</Badge>;
}
