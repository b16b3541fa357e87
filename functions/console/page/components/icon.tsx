import type { VNode } from "preact";

const PATHS = {
  alert: "M12 4 2.8 19.5h18.4zM12 10v4.5M12 17v.1",
  brief: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2",
  chart: "M5 20v-7M12 20V5M19 20V10",
  check: "m5 12.5 4.5 4.5L19 7.5",
  chevron: "m9.5 6 6 6-6 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h4",
  flag: "M5.5 21V4M5.5 4.5h13l-3 4.5 3 4.5h-13",
  lock: "M5.5 11h13v9.5h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  person: "M10 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM3 20.5a7 5.5 0 0 1 14 0M19 8v6M16 11h6",
  plus: "M12 5v14M5 12h14",
  share: "M12 15V3.5M8 7l4-4 4 4M5 12v8.5h14V12",
  upload: "M12 16V5M7.5 9.5 12 5l4.5 4.5M4.5 15.5v4h15v-4",
};
export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): VNode => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
