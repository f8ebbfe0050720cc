// The tables on the Model screen, the choice of their columns, and the dataset that follows.

import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { studyFeatures } from "../study/handover.ts";
import { isCancellation, messageOf } from "../ui/notify.ts";
import type { UserFile } from "../wasm/engine.js";
import type { Choice, Prepared, Source } from "../wasm/modeller.js";
import { modeller } from "./modeller.ts";

export const STUDY_FEATURES = "Study features";

/** The study's table of features is large, and is written only once it is read. */
export interface Table extends Omit<Source, "blob"> {
  read: () => Promise<Blob>;
}

const files: Signal<Table[]> = signal([]);
/** The names of the study's tables that the user has removed. */
const declined: Signal<string[]> = signal([]);

const offered: ReadonlySignal<Table[]> = computed(() => {
  const study = studyFeatures.value;
  const selection = study?.selection?.map((name) => `"${name.replaceAll('"', '""')}"`);
  const texts: [string, string | (() => Promise<string>) | undefined][] = [
    [STUDY_FEATURES, study?.table],
    ["Study outcomes", study?.outcomes],
    // A saved selection already holds the user's verdict on robustness.
    selection
      ? ["Saved selection", ["feature", ...selection].join("\n")]
      : ["Study robustness", study?.robustness],
  ];
  return texts.flatMap(([name, text]) => {
    if (!text) return [];
    let blob: Blob | undefined;
    const read = async (): Promise<Blob> =>
      (blob ??= new Blob([typeof text === "string" ? text : await text()]));
    return [{ name, read, is_external: false }];
  });
});

export const sources: ReadonlySignal<Table[]> = computed(() => [
  ...offered.value.filter(({ name }) => !declined.value.includes(name)),
  ...files.value,
]);

export const canRestoreStudy: ReadonlySignal<boolean> = computed(() =>
  offered.value.some(({ name }) => declined.value.includes(name)),
);

export const choice: Signal<Choice> = signal({});
/** While `isPreparing`, this is still that of the last choice. */
export const prepared: Signal<Prepared | undefined> = signal();
export const isPreparing: Signal<boolean> = signal(false);

export function choose(change: Choice): void {
  choice.value = { ...choice.peek(), ...change };
}

/** A file with the name of an earlier one replaces it. */
export async function addTables(added: UserFile[], is_external = false): Promise<void> {
  // A folder may hold a cohort's scans beside its tables.
  const isTable = ({ path }: UserFile): boolean =>
    !path.includes("/") || /\/[^./~][^/]*\.(csv|tsv|xlsx)$/i.test(path);
  const tables = added.filter(isTable);
  if (tables.length === 0 && added.length > 0)
    throw new Error("This folder holds no CSV or xlsx table.");
  // A copy stays readable when the user saves the file again.
  const copy = async ({ path, blob }: UserFile): Promise<Table> => {
    const own = new Blob([await blob.arrayBuffer()]);
    return { name: path, read: async () => own, is_external };
  };
  const copies = await Promise.all(tables.map(copy));
  const isReplaced = (old: Table): boolean =>
    old.is_external === is_external && copies.some(({ name }) => name === old.name);
  if (copies.length > 0)
    files.value = [...files.peek().filter((old) => !isReplaced(old)), ...copies];
}

export function removeTable(source: Table): void {
  const withIt = source.name === STUDY_FEATURES ? offered.peek() : [source];
  batch(() => {
    if (offered.peek().includes(source))
      declined.value = [...declined.peek(), ...withIt.map(({ name }) => name)];
    files.value = files.peek().filter((other) => other !== source);
  });
}

export function restoreStudy(): void {
  declined.value = [];
}

/** The choice without the columns that are gone; the same object if none is. */
function stillPossible(chosen: Choice, columns: Set<string>): Choice {
  const {
    outcome,
    time,
    patient,
    site,
    volume,
    only,
    test,
    covariates = [],
    exclude = [],
  } = chosen;
  const testColumn = test && "rows" in test ? test.rows.column : undefined;
  const named = [
    outcome,
    time,
    patient,
    site,
    volume,
    only?.column,
    testColumn,
    ...covariates,
    ...exclude,
  ];
  if (named.every((name) => !name || columns.has(name))) return chosen;
  return outcome && columns.has(outcome) ? { outcome, event: chosen.event } : {};
}

async function prepare(tables: Table[], chosen: Choice, signal: AbortSignal): Promise<void> {
  let found: Prepared | undefined;
  try {
    const whole = await Promise.all(
      tables.map(async ({ read, ...rest }) => ({ ...rest, blob: await read() })),
    );
    if (whole.length > 0)
      found = await modeller.run("prepare", [whole, chosen], { signal, urgent: true });
  } catch (error) {
    if (isCancellation(error)) return;
    found = {
      problem: messageOf(error),
      overview: undefined,
      summary: undefined,
      methods: [],
      dataset: undefined,
    };
  }
  if (signal.aborted) return;
  const columns = new Set(found?.overview?.columns.map(({ name }) => name));
  let next = found?.overview ? stillPossible(chosen, columns) : chosen;
  if (!next.outcome && columns.has("outcome")) next = { ...next, outcome: "outcome" };
  batch(() => {
    prepared.value = found;
    isPreparing.value = false;
    choice.value = next;
  });
}

let last: [Table[], Choice] | undefined;

/** Keeps `prepared` in step, until the function that it gives is called. */
export function followTables(): () => void {
  return effect(() => {
    const asked: [Table[], Choice] = [sources.value, choice.value];
    if (asked[0] === last?.[0] && asked[1] === last[1] && !isPreparing.peek()) return;
    const controller = new AbortController();
    last = asked;
    isPreparing.value = true;
    queueMicrotask(() => prepare(...asked, controller.signal));
    return () => controller.abort();
  });
}
