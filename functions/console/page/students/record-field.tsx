import type { VNode } from "preact";
import { useId } from "preact/hooks";

export type Field = {
  name: string;
  label: string;
  hint?: string;
  /** A one-line field, if this, `rows` and `options` are all left out. */
  type?: "date" | "time" | "number";
  rows?: number;
  /** The label of each value that can be chosen. */
  options?: Record<string, string>;
  suggestions?: string[];
  required?: boolean;
  /** It cannot be changed at present, so it is shown only if there is typing in it already. */
  isClosed?: boolean;
};

type Props = {
  field: Field;
  value: string;
  /** What another device saved in this field while the mentor was typing in it. */
  savedElsewhere?: string;
  /** While a save is under way, since more typing would be cleared with what was saved. */
  isLocked: boolean;
  onType(value: string): void;
};

export function RecordField({ field, value, savedElsewhere, isLocked, onType }: Props): VNode {
  const { label, hint, type, rows, options, suggestions, required } = field;
  const id = useId();
  const common = {
    id,
    value,
    required,
    "aria-describedby": `${id}-about`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onType(currentTarget.value),
  };
  return (
    <div class={rows ? "field long" : "field"}>
      <label for={id}>{label}</label>
      {options ? (
        <select {...common} disabled={isLocked}>
          {Object.entries(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...common} rows={rows} readOnly={isLocked} />
      ) : (
        <input {...common} type={type} list={suggestions && `${id}-list`} autocomplete="off" readOnly={isLocked} />
      )}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
      <div id={`${id}-about`} class="field-about">
        {hint && <p class="hint">{hint}</p>}
        {savedElsewhere !== undefined && (
          <p class="saved-elsewhere">
            <strong>Saving replaces this, from somewhere else:</strong>{" "}
            {(options?.[savedElsewhere] ?? savedElsewhere) || "(empty)"}
          </p>
        )}
      </div>
    </div>
  );
}
