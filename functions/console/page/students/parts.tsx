import type { ComponentChildren, VNode } from "preact";
import { Icon } from "../components/icon.tsx";
import type { Notice } from "./api.ts";

// Small parts that the screens of students and sessions share.

export function Warnings({ of }: { of: readonly Notice[] }): VNode | null {
  const messages = [...new Set(of.map(({ message }) => message))];
  if (messages.length === 0) return null;
  return (
    <div class="notice warn" role="status">
      <Icon name="alert" />
      <div class="notice-lines">
        {messages.map((message) => (
          <p key={message}>{message}</p>
        ))}
      </div>
    </div>
  );
}

/** Too long for half of a phone's width, as a whole or in one word. */
const LONG_VALUE = /.{19}|\S{13}/;

/** An email address that must wrap does so at its `@`. */
const wrapping = (value: string): ComponentChildren[] =>
  value.split(/(?=@)/).flatMap((part, at) => (at > 0 ? [<wbr key={at} />, part] : part));

/** Labels with their values. One that has no value is left out. */
export const FactList = ({ facts }: { facts: [label: string, value?: string][] }): VNode => (
  <dl class="fact-list">
    {facts
      .filter(([, value]) => value)
      .map(([label, value = ""]) => (
        <div key={label} class={LONG_VALUE.test(value) ? "long" : undefined}>
          <dt>{label}</dt>
          <dd>{wrapping(value)}</dd>
        </div>
      ))}
  </dl>
);

export function TextList({ title, texts }: { title: string; texts: readonly string[] }): VNode | null {
  if (texts.length === 0) return null;
  return (
    <div>
      <p>{title}</p>
      <ul class="text-list">
        {texts.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ul>
    </div>
  );
}
