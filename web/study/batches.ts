// Takes cases through a job, in batches over the workers, and joins what comes back to the study.

import { type Signal, signal } from "@preact/signals";
import { isCancellation, messageOf } from "../ui/notify.ts";
import type { Case, CaseResult, Parcels, Problem } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { bytesOf, filesOfCase } from "./files.ts";
import { inviteCollection } from "./garbage.ts";
import { inLanes } from "./lanes.ts";
import { holdParcels } from "./parcels.ts";
import { editCases, isSame, study } from "./state.ts";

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
export type Job = (cases: Case[], signal: AbortSignal) => Promise<Change[]>;

/** The rows stay, to be used again. */
export function unmeasured(own: Case, problems: Problem[]): CaseResult {
  return { key: "", stamp: "", problems, rows: [], overlaps: [], parcel: own.result?.parcel };
}

/** Gives false if it was stopped. What was done until then is kept. */
export async function overCases(kind: Run["kind"], cases: Case[], job: Job): Promise<boolean> {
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
