// The small pieces that the Study screen's steps share.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount, formatWhole } from "../ui/format.ts";
import { run } from "./batches.ts";
import { type Step, step } from "./state.ts";

const PAGE_ROWS = 25;
const MORE_ROWS = 200;

interface PageProps {
  title: string;
  lead: string;
  /** The step that follows, with what its button says. */
  next?: [Step, string];
  children: ComponentChildren;
}

export function Page({ title, lead, next, children }: PageProps): JSX.Element {
  return (
    <div class="study-page">
      <header>
        <div>
          <h2>{title}</h2>
          <p class="muted">{lead}</p>
        </div>
        {next && (
          <button type="button" class="button large primary" onClick={() => (step.value = next[0])}>
            {next[1]}
          </button>
        )}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, actions, children }: CardProps): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h4>{title}</h4>
        {actions}
      </header>
      <div class="stack">{children}</div>
    </section>
  );
}

/** A line of a form: what it sets at the left, and its controls and help at the right. */
export function Line({
  label,
  help,
  children,
}: {
  label: string;
  help?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="form-line">
      <span>{label}</span>
      <div>
        {children}
        {help && <small class="muted">{help}</small>}
      </div>
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  lines?: number;
  onChange: (value: string) => void;
}

export function Text({ label, value, placeholder, lines, onChange }: TextProps): JSX.Element {
  type Field = HTMLInputElement | HTMLTextAreaElement;
  const shared = {
    "aria-label": label,
    placeholder,
    // An uncontrolled field keeps what is being typed while results arrive.
    ref: (field: Field | null): void => {
      if (field && field.dataset.shown !== value) field.value = field.dataset.shown = value;
    },
    onChange: ({ currentTarget }: { currentTarget: Field }): void =>
      onChange(currentTarget.value.trim()),
  };
  return lines ? <textarea rows={lines} {...shared} /> : <input type="text" {...shared} />;
}

/** The first of many rows, and a button for more. */
export function usePaged<T>(all: T[], noun: string): [T[], JSX.Element | false] {
  const [most, setMost] = useState(PAGE_ROWS);
  const more = all.length > most && (
    <button type="button" class="button quiet more" onClick={() => setMost(most + MORE_ROWS)}>
      Show more of {formatCount(all.length, noun)}
    </button>
  );
  return [all.slice(0, most), more];
}

export function Progress(): JSX.Element | undefined {
  const own = run.value;
  if (!own) return undefined;
  const label = own.kind === "check" ? "Checking the scans" : "Extracting features";
  return (
    <div class="study-progress">
      <span>
        {label}
        <small class="muted">
          {formatWhole(own.done.value)} of {formatCount(own.total, "case")}
        </small>
      </span>
      <button type="button" class="button quiet" onClick={own.stop}>
        Stop
      </button>
      <progress aria-label={label} value={own.done.value} max={own.total} />
    </div>
  );
}

export function toggled<T>(all: readonly T[], item: T, isOn: boolean): T[] {
  return [...all.filter((other) => other !== item), ...(isOn ? [item] : [])];
}
