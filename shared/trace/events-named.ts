import type { EventName, EventOf, TraceEvent } from "./events.ts";

// Separate from events.ts, so that the web page can import it without loading zod.
export const eventsNamed = <Name extends EventName>(events: readonly TraceEvent[], ...names: Name[]): EventOf<Name>[] =>
  events.filter((event): event is EventOf<Name> => names.some((name) => name === event.event));
