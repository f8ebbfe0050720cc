// Reading the cohort's cases on the workers: to check them, or to extract their features.

import { type Signal, signal } from "@preact/signals";
import { isCancellation, messageOf, showError } from "../ui/notify.ts";
import type { Case, CaseResult, Parcels, Problem, Status, Study } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { awaitsFiles, bytesOf, filesOfCase, openForJob, stampOf } from "./files.ts";
import { inviteCollection } from "./garbage.ts";
import { toJson } from "./json.ts";
import { inLanes } from "./lanes.ts";
import { holdParcels, parcelsOf, withoutResults } from "./parcels.ts";
import {
  edit,
  editCases,
  isExtracting,
  isSame,
  status as shownStatus,
  step,
  study,
} from "./state.ts";

/** Small cases go to a worker together, since each message has a cost. */
const BATCH = { cases: 12, bytes: 2 << 20 };
/** Scans in memory at once, by the size of their files, which may unpack to several times that. */
const BYTES_AT_ONCE = 600 << 20;
/** Results join the study, and so its autosave, at least this far apart. */
const JOIN_MS = 1500;

export interface Run {
  kind: "check" | "extract";
  total: number;
  done: Signal<number>;
  stop: () => Promise<void>;
}

export const run: Signal<Run | undefined> = signal();

interface Change extends Partial<Pick<Case, "scan" | "result">> {
  /** The new parcels, of which the result names one. */
  parcels?: Parcels;
}
type Job = (cases: Case[], signal: AbortSignal) => Promise<Change[]>;

/** The rows stay, to be used again. */
function unmeasured(own: Case, problems: Problem[]): CaseResult {
  return { key: "", stamp: "", problems, rows: [], overlaps: [], parcel: own.result?.parcel };
}

/** Reads the scans that are not known yet, and those of `also`, for their sizes and warnings. */
export async function checkCases(also: string[] = []): Promise<void> {
  if (isExtracting.peek()) return;
  await run.peek()?.stop();
  const open = study.peek();
  const isUnknown = (own: Case): boolean => !own.scan && own.excluded === undefined;
  const isDue = (own: Case): boolean => also.includes(own.id) || isUnknown(own);
  if (open)
    await overCases(
      "check",
      open.cases.filter((own) => isDue(own) && !awaitsFiles(own)),
      checking(open),
    );
}

function checking({ design }: Study): Job {
  return async (cases, signal) => {
    const files = await openForJob(cases.flatMap(filesOfCase));
    const found = await cohort.run("checkCases", [design, cases, files], {
      signal,
    });
    return found.map(({ scan, problems }, at) => ({
      scan,
      result: unmeasured(cases[at] as Case, problems),
    }));
  };
}

/** The cases with no current result, with changed files, or that failed and may now succeed. */
export function dueCases({ cases }: Study, { pending }: Status): Case[] {
  const places = new Set(pending);
  const isChanged = (own: Case): boolean => own.result?.stamp !== stampOf(filesOfCase(own));
  return cases.filter(
    (own, at) =>
      own.excluded === undefined &&
      own.readings.length > 0 &&
      !awaitsFiles(own) &&
      (places.has(at) || isChanged(own)),
  );
}

export async function extract(): Promise<void> {
  if (isExtracting.peek()) return;
  isExtracting.value = true;
  try {
    await run.peek()?.stop();
    const [open, status] = await settled();
    shownStatus.value = status;
    const design = toJson({ ...open.design, modality: status.modality });
    const measuring: Job = async (cases, signal) => {
      const files = await openForJob(cases.flatMap(filesOfCase));
      const stamps = cases.map((own) => stampOf(filesOfCase(own)));
      const earlier = { blobs: [...parcelsOf(cases).values()] };
      const { results, parcels } = await cohort.run(
        "measureCases",
        [design, open.protocol.segments, cases, files, earlier],
        { signal },
      );
      return results.map(([scan, result], at) => ({
        scan,
        parcels,
        result: { ...result, stamp: stamps[at] as string },
      }));
    };
    // Left open, it could change as more scans are read, and put the results out of date.
    edit("design", { modality: status.modality });
    const isComplete = await overCases("extract", dueCases(open, status), measuring);
    if (isComplete && step.peek() === "Features") step.value = "Results";
  } catch (error) {
    showError(error);
  } finally {
    isExtracting.value = false;
  }
}

/** The study and its status, once enough scans have been read to tell the modality. */
async function settled(): Promise<[Study, Status]> {
  const statusNow = (): Promise<Status> =>
    cohort.run("statusOf", [withoutResults(study.peek() as Study)], { urgent: true });
  let status = await statusNow();
  if (!status.modality) {
    const open = study.peek() as Study;
    await overCases("check", dueCases(open, status).slice(0, 5), checking(open));
    status = await statusNow();
  }
  if (status.problem) throw new Error(status.problem);
  return [study.peek() as Study, status];
}

/** Gives false if it was stopped. What was done until then is kept. */
async function overCases(kind: Run["kind"], cases: Case[], job: Job): Promise<boolean> {
  if (cases.length === 0) return true;
  const [controller, done, id] = [new AbortController(), signal(0), study.peek()?.protocol.id];
  const changes = new Map<string, [Case, Change]>();
  let nextJoin = performance.now() + JOIN_MS;
  const join = (): void => {
    const joined = (own: Case): Case => {
      const [sent, change] = changes.get(own.id) ?? [];
      if (!change || !isSame(sent?.image, own.image)) return own;
      const { scan = own.scan, result, parcels } = change;
      if (parcels) holdParcels(parcels);
      return { ...own, scan, result };
    };
    if (changes.size > 0 && study.peek()?.protocol.id === id) editCases(joined);
    changes.clear();
    // Each join costs in proportion to the cohort, so a large one is joined less often.
    nextJoin = performance.now() + Math.max(JOIN_MS, 2 * cases.length);
  };
  const attempt = async (batch: Case[]): Promise<Change[]> => {
    try {
      return await job(batch, controller.signal);
    } catch (error) {
      if (isCancellation(error)) throw error;
      if (batch.length > 1) return (await Promise.all(batch.map((own) => attempt([own])))).flat();
      return batch.map((own) => ({
        result: unmeasured(own, [{ rater: undefined, reason: messageOf(error) }]),
      }));
    }
  };

  const sizes = cases.map((own) => (own.image.example ? BATCH.bytes : bytesOf(filesOfCase(own))));
  const runBatch = async (batch: Case[]): Promise<void> => {
    for (const [at, change] of (await attempt(batch)).entries())
      changes.set((batch[at] as Case).id, [batch[at] as Case, change]);
    done.value += batch.length;
    if (performance.now() > nextJoin) join();
  };
  const largest = sizes.reduce((a, b) => Math.max(a, b), 1);
  // The spare lane opens its files while the workers are busy.
  const lanes = Math.max(1, Math.min(cohort.size + 1, Math.floor(BYTES_AT_ONCE / largest)));
  const ended = Promise.allSettled(inLanes(inBatches(cases, sizes), lanes, runBatch)).then(() => {
    inviteCollection();
    join();
    if (run.peek()?.done === done) run.value = undefined;
  });
  const stop = (): Promise<void> => {
    controller.abort();
    return ended;
  };
  run.value = { kind, total: cases.length, done, stop };
  await ended;
  return !controller.signal.aborted;
}

function* inBatches(cases: Case[], sizes: number[]): Generator<Case[]> {
  for (let [start, end, bytes] = [0, 1, 0]; start < cases.length; end++) {
    bytes += sizes[end - 1] ?? 0;
    // Batches shrink towards the end, so that the workers finish together.
    const most = Math.min(BATCH.cases, (cases.length - start) / (2 * cohort.size));
    if (end - start < most && bytes < BATCH.bytes) continue;
    yield cases.slice(start, end);
    [start, bytes] = [end, 0];
  }
}
