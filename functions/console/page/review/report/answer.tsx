import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_ANSWER_LENGTH } from "../../../../../shared/runs/edits/edits.ts";
import { type EditedAnswer, lengthOf } from "../../../../../shared/runs/edits/report.ts";
import { plural } from "../../client/format.ts";
import { Badge } from "../../components/notices.tsx";
import { CopyButton, CopyRefused, useCopy } from "../../sessions/copy-button.tsx";
import { type Editing, focusSoon, useTyped } from "../edits/editing.ts";
import { reasonsText } from "../evidence.tsx";
import { LineText } from "../notes/lines.tsx";

type Props = { answer: EditedAnswer; date: string; editing?: Editing };

export function Answer({ answer, date, editing }: Props): VNode {
  const { id, question, kind, options, forStudent, flagged, isTyped, fromNotes, changeKeys } = answer;
  const text = answer.answer;
  const shown = useRef<HTMLDivElement>(null);
  const copying = useCopy(text, shown);
  const isOpen = editing?.open?.answer === id;
  const isPicked = editing && options && options.length > 0;
  const sources = answer.lines.filter(({ evidence, hints }) => evidence.length > 0 || hints?.length);

  /** What is typed now takes account of the notes as they are now. */
  const write = (next: string): void =>
    editing?.changeAnswer(
      id,
      next === fromNotes ? { answer: undefined, checked: [] } : { answer: next, checked: changeKeys },
    );

  return (
    <article class="answer" aria-label={question} id={`answer-${id}`} tabIndex={-1}>
      <h3>{question}</h3>
      <div class="answer-badges">
        {text === "" && <Badge tone="warn">Still to fill in</Badge>}
        {flagged && text !== "" && (
          <Badge tone="warn" icon="flag">
            Check before sending
          </Badge>
        )}
        {kind === "mentor" && <Badge>Only you answer this</Badge>}
        {forStudent === false && (
          <Badge tone="private" icon="lock">
            Not for the student
          </Badge>
        )}
      </div>
      <div class="answer-text" ref={shown}>
        {isPicked ? (
          <Options answer={answer} pick={write} />
        ) : isOpen ? (
          <AnswerField answer={answer} write={write} />
        ) : (
          text.split("\n").map(
            (line, at) =>
              line && (
                <p key={at} dir="auto">
                  {line}
                </p>
              ),
          )
        )}
      </div>
      {editing && <Doubts answer={answer} editing={editing} />}
      <div class="answer-foot">
        {options ? <span class="length" /> : <Length answer={answer} />}
        {editing && !isPicked && (
          <button
            type="button"
            class={text === "" && !isOpen ? "button small" : "button small quiet"}
            onClick={() => editing.edit(isOpen ? undefined : { answer: id })}
          >
            {isOpen ? "Keep" : text === "" ? "Fill in" : "Edit"}
          </button>
        )}
        {text !== "" && <CopyButton copying={copying} />}
      </div>
      <CopyRefused copying={copying} />
      {isOpen && isTyped && fromNotes !== "" && (
        <button type="button" class="link hint-link" onClick={() => editing.edit() && write(fromNotes)}>
          Restore the drafted answer
        </button>
      )}
      {sources.length > 0 && (
        <details class="more">
          <summary>
            Evidence for {plural(sources.length, isTyped ? "drafted sentence" : "sentence")}{" "}
            {!isTyped && sources.some(({ hints }) => hints?.length) && <span class="hint-mark">worth a look</span>}
          </summary>
          {sources.map((line) => (
            <LineText key={line.id} line={{ ...line, flagged: answer.flags.includes(line) }} date={date} />
          ))}
        </details>
      )}
    </article>
  );
}

const trim = (typed: string): string => typed.trim();

function AnswerField({ answer, write }: { answer: EditedAnswer; write(next: string): void }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useTyped(answer.answer, trim);
  useLayoutEffect(() => field.current?.focus(), []);
  return (
    <textarea
      ref={field}
      aria-label={answer.question}
      rows={4}
      dir="auto"
      maxLength={MAX_ANSWER_LENGTH}
      value={typed}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        write(trim(value));
      }}
    />
  );
}

/** An answer that is not among the options, such as one given by a command, is offered too. */
const Options = ({ answer, pick }: { answer: EditedAnswer; pick(option: string): void }): VNode => (
  <div class="chips" role="radiogroup" aria-label={answer.question}>
    {[...new Set([...(answer.options ?? []), answer.answer])].filter(Boolean).map((option) => (
      <label key={option} class="chip">
        <input
          type="radio"
          name={`answer-${answer.id}`}
          checked={option === answer.answer}
          onChange={() => pick(option)}
        />
        {option}
      </label>
    ))}
  </div>
);

/** Why the answer needs checking. Being too long is not among them: the length says that. */
function Doubts({ answer, editing }: { answer: EditedAnswer; editing: Editing }): VNode | null {
  const { id, isTyped, notesChanged, changeKeys } = answer;
  const isEmpty = answer.answer === "";
  const flags = answer.flags.filter((line) => answer.lines.includes(line));
  const doubts = [
    ...flags.map(({ text, reasons }) => ({ sentence: isEmpty ? "" : text, message: reasonsText(reasons) })),
    ...notesChanged.map((change) => (isTyped ? { ...change, sentence: "" } : change)),
  ];
  if (doubts.length === 0) return null;

  function confirm(): void {
    editing.changeAnswer(id, { checked: changeKeys, ...(flags.length > 0 && { confirm: true }) });
    focusSoon(`answer-${id}`);
  }
  return (
    <div class="doubts warn">
      {[...new Map(doubts.map((each) => [each.sentence + each.message, each]))].map(([key, { sentence, message }]) => (
        <p key={key}>
          {sentence && <q>{sentence}</q>} <span class="why">{message}</span>
        </p>
      ))}
      <button type="button" class="button small" onClick={confirm}>
        {isEmpty ? "Leave it empty" : "The answer is right"}
      </button>
    </div>
  );
}

function Length({ answer: { answer, limit, isTyped, hasFollowed } }: { answer: EditedAnswer }): VNode {
  const length = lengthOf(answer);
  return (
    <span class={length > limit ? "length over" : "length"}>
      <span class="gauge">
        <span class="gauge-fill" style={{ width: `${(100 * length) / limit}%` }} />
      </span>
      {length} of {limit}
      {length > limit && `, ${length - limit} over`}
      {isTyped ? " · edited" : hasFollowed && " · follows your notes"}
    </span>
  );
}
