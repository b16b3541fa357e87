import type { VNode } from "preact";

type Props = { placeholder: string; value: string; onSearch(text: string): void };

export const StudentSearch = ({ placeholder, value, onSearch }: Props): VNode => (
  <input
    type="search"
    aria-label="Search students"
    placeholder={placeholder}
    autocomplete="off"
    maxLength={200}
    value={value}
    onInput={(event) => onSearch(event.currentTarget.value)}
  />
);
