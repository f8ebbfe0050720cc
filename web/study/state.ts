// The organiser's study, and what the workers last said of it.

import { effect, type Signal, signal } from "@preact/signals";
import { formatCount } from "../ui/format.ts";
import { dismiss, type Notice, notify, showError } from "../ui/notify.ts";
import type { Analysis, Case, Json, Rater, Status, Study, StudyBlobs } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { studyFeatures } from "./handover.ts";
import { fromJson } from "./json.ts";
import { keepParcelsOf, withoutResults, withResults } from "./parcels.ts";

export type Step = "Cohort" | "Readers" | "Features" | "Results";

export const study: Signal<Study | undefined> = signal();
export const step: Signal<Step> = signal("Cohort");
export const status: Signal<Status | undefined> = signal();
/** Or why there is none. */
export const analysis: Signal<Analysis | string | undefined> = signal();
/** The study that `analysis` was made of. */
export const analysed: Signal<Study | undefined> = signal();
/** While results are streaming in, they are not analysed. */
export const isExtracting: Signal<boolean> = signal(false);

/** A notice that goes when its study is closed, or when an extraction starts. */
export function notifyOfStudy(notice: Notice): void {
  const id = study.peek()?.protocol.id;
  notify(notice);
  let wasIdle = false;
  effect(function () {
    if (study.value?.protocol.id !== id || (isExtracting.value && wasIdle)) {
      dismiss(notice);
      this.dispose();
    }
    wasIdle ||= !isExtracting.value;
  });
}

type Part = "protocol" | "design" | "choices";

export function edit<Name extends Part>(name: Name, change: Partial<Study[Name]>): void {
  const open = study.peek();
  if (open) study.value = { ...open, [name]: { ...open[name], ...change } };
}

export function editCases(change: (own: Case, at: number) => Case): void {
  const open = study.peek();
  if (open) study.value = { ...open, cases: open.cases.map(change) };
}

export function editCase(id: string, change: (own: Case) => Partial<Case>): void {
  editCases((own) => (own.id === id ? { ...own, ...change(own) } : own));
}

/** Replaces the study by what a job makes of it, if anything, and loses no edit made meanwhile. */
export async function transform(
  job: (blobs: StudyBlobs, open: Study) => Promise<Json<Study> | undefined>,
): Promise<void> {
  for (let open = study.peek(); open; open = study.peek()) {
    const changed = await job(withoutResults(open), open);
    if (study.peek() === open) {
      if (changed) study.value = fromJson(changed);
      return;
    }
  }
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function raterName({ reader, method, round }: Rater): string {
  const details = [method, round > 1 && `round ${round}`].filter(Boolean).join(", ");
  return details ? `${reader} (${details})` : reader;
}

export function hasRows({ cases }: Study): boolean {
  return cases.some(({ result }) => result?.parcel);
}

/** What is exported must be what the Results step shows, which stands still during an extraction. */
export function studyOfResults(): Study | undefined {
  return isExtracting.peek() ? analysed.peek() : study.peek();
}

async function lesionsTable(): Promise<string> {
  return cohort.run("exportCsv", [withResults(analysed.peek() as Study), "lesions"], {
    urgent: true,
  });
}

function forgetResults(places: Set<number>): void {
  editCases((own, at) => (places.has(at) ? { ...own, result: undefined } : own));
  const text = `The stored features of ${formatCount(places.size, "case")} cannot be read.`;
  notifyOfStudy({ kind: "error", text: `${text} Extract them again.` });
}

async function review(open: Study, signal: AbortSignal): Promise<void> {
  const found = await cohort.run("review", [withResults(open)], { signal, urgent: true });
  signal.throwIfAborted();
  const { findings, lost } = found;
  if (lost.length > 0) return forgetResults(new Set(lost));
  status.value = found.status;
  analysis.value = "Ok" in findings ? findings.Ok.analysis : findings.Err;
  analysed.value = open;
  keepParcelsOf(open.cases);
  const offered = "Ok" in findings ? { ...findings.Ok.handover, table: lesionsTable } : undefined;
  // The Model screen starts afresh whenever it is offered something new.
  if (!isSame(offered, studyFeatures.peek())) studyFeatures.value = offered;
}

effect(() => {
  const controller = new AbortController();
  if (!study.value) {
    status.value = analysis.value = analysed.value = studyFeatures.value = undefined;
    keepParcelsOf([]);
  } else if (!isExtracting.value) review(study.value, controller.signal).catch(showError);
  return () => controller.abort();
});
