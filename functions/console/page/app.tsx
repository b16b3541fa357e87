import { Fragment, type VNode } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { MONTH } from "../../../shared/base/months.ts";
import { AUTH_CHANGED, currentAuth } from "./client/auth.ts";
import { useListener } from "./client/hooks.ts";
import { links } from "./client/links.ts";
import { isWorkflowName } from "./client/workflows.ts";
import { Empty } from "./components/notices.tsx";
import { Screen } from "./components/screen.tsx";
import { SignOut } from "./components/sign-out.tsx";
import { FormScreen } from "./forms/form-screen.tsx";
import { HoursScreen } from "./hours/hours-screen.tsx";
import { RunScreen } from "./review/run-screen.tsx";
import { SessionScreen } from "./sessions/session-screen.tsx";
import { SignIn } from "./sign-in.tsx";
import { studentsRoute } from "./students/route.tsx";
import { Today } from "./today/today.tsx";
import { Compare } from "./traces/compare.tsx";
import { TraceScreen } from "./traces/trace-screen.tsx";
import { TracesScreen } from "./traces/traces-screen.tsx";

const TABS = { Today: links.today, Students: links.students, Hours: links.hours(), Traces: links.traces() };
type Tab = keyof typeof TABS;

function route(hash: string): [VNode, Tab?] {
  const [, section = "", id, otherId] = hash.split("/");
  if (section === "") return [<Today />, "Today"];
  if (isWorkflowName(section)) return [<FormScreen name={section} studentId={id} when={otherId} />];
  if (section === "runs" && id) return [<RunScreen id={id} />];
  if (section === "students") return [studentsRoute(id), "Students"];
  if (section === "sessions" && id) return [<SessionScreen id={id} />, "Students"];
  if (section === "hours" && (!id || MONTH.test(id))) return [<HoursScreen month={id} />, "Hours"];
  if (section === "traces") return [<TracesScreen studentId={id} />, "Traces"];
  if (section === "trace" && id) return [<TraceScreen runId={id} />, "Traces"];
  if (section === "compare" && id && otherId) return [<Compare runIds={[id, otherId]} />, "Traces"];
  return [<ErrorScreen title="Nothing here" text="There is no page at this address." />];
}

const ErrorScreen = ({ title, text }: { title: string; text: string }): VNode => (
  <Screen title={title}>
    <Empty icon="alert" title={text}>
      <a href="/">Go to Today</a>
    </Empty>
  </Screen>
);

export function App(): VNode {
  const [hash, setHash] = useState(location.hash);
  const [auth, setAuth] = useState(currentAuth);
  const [renderError, clearRenderError] = useErrorBoundary();
  useListener(window, AUTH_CHANGED, () => setAuth(currentAuth()));
  useListener(window, "hashchange", () => {
    clearRenderError();
    setHash(location.hash);
  });

  if (!auth.token) return <SignIn refused={auth.refused} />;
  const [screen, tab] = route(hash);
  return (
    <>
      <header class="bar">
        <a class="brand" href={links.today}>
          <img src="/icon.svg" alt="" width="26" height="26" />
          <span>mentor-desk</span>
        </a>
        <nav aria-label="Main">
          {Object.entries(TABS).map(([name, link]) => (
            <a key={name} href={link} aria-current={name === tab ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <Fragment key={hash + auth.token}>
        {renderError ? (
          <ErrorScreen title="Something went wrong" text="This page ran into an error. Your runs are not affected." />
        ) : (
          screen
        )}
      </Fragment>
      <footer>
        <SignOut />
      </footer>
    </>
  );
}
