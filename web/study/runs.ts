// Which cases are checked or extracted, and how.

import { formatCount } from "../ui/format.ts";
import { isCancellation, messageOf } from "../ui/notify.ts";
import type { Case, Status, Study } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { type Job, overCases, run, unmeasured } from "./batches.ts";
import { awaitsFiles, filesOfCase, isAtHand, openCases, sourcesOf, stampOf } from "./files.ts";
import { toJson } from "./json.ts";
import { parcelsOf, withoutResults } from "./parcels.ts";
import {
  edit,
  editCases,
  hasRows,
  isExtracting,
  notifyOfStudy,
  status as shownStatus,
  step,
  study,
} from "./state.ts";

/** Reads the scans that are not known yet, and those of `also`, for their sizes and warnings. */
export async function checkCases(also: string[] = []): Promise<void> {
  if (isExtracting.peek()) return;
  await run.peek()?.stop();
  const [open, named] = [study.peek(), new Set(also)];
  const isUnknown = (own: Case): boolean => !own.scan && own.excluded === undefined;
  const isDue = (own: Case): boolean => named.has(own.id) || isUnknown(own);
  if (open)
    await overCases(
      "check",
      open.cases.filter((own) => isDue(own) && !awaitsFiles(own)),
      checking(open),
    );
}

function checking({ design }: Study): Job {
  return async (cases, signal) => {
    const files = await openCases(cases);
    const found = await cohort.run("checkCases", [design, cases, files], {
      signal,
    });
    return found.map(({ scan, problems }, at) => ({
      scan,
      result: unmeasured(cases[at] as Case, problems),
    }));
  };
}

function isChanged(own: Case): boolean {
  return own.result?.stamp !== stampOf(filesOfCase(own));
}

function hasFailed({ result }: Case): boolean {
  return Boolean(result?.problems.length);
}

/** Takes the cases whose files have changed out of the results, and gives their names. */
export function outdateChanged(): string[] {
  // Masks that lie in another folder may be dropped next.
  const isWhole = (own: Case): boolean =>
    hasFailed(own) ? isAtHand(own.image) : sourcesOf(own).every(isAtHand);
  const changed = new Set(
    study.peek()?.cases.filter((own) => own.result?.key && isWhole(own) && isChanged(own)),
  );
  if (changed.size === 0) return [];
  editCases((own) => (changed.has(own) ? { ...own, result: unmeasured(own, []) } : own));
  const text = `The files of ${formatCount(changed.size, "case")} have other sizes or dates than when they were extracted, so their results are out of date.`;
  notifyOfStudy({ kind: "info", text, action: { label: "Extract again", run: () => extract() } });
  return Array.from(changed, ({ id }) => id);
}

/** The cases with no current result, or with changed files. */
export function dueCases({ cases }: Study, { pending }: Status, withFailed = false): Case[] {
  const places = new Set(pending);
  return cases.filter(
    (own, at) =>
      own.excluded === undefined &&
      own.readings.length > 0 &&
      !awaitsFiles(own) &&
      (places.has(at) || isChanged(own) || (withFailed && hasFailed(own))),
  );
}

export async function extract({ withFailed = false } = {}): Promise<void> {
  if (isExtracting.peek()) return;
  isExtracting.value = true;
  try {
    await run.peek()?.stop();
    const [open, status] = await settled();
    shownStatus.value = status;
    const design = toJson({ ...open.design, modality: status.modality });
    const measuring: Job = async (cases, signal) => {
      const files = await openCases(cases);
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
    const isComplete = await overCases("extract", dueCases(open, status, withFailed), measuring);
    if (isComplete && step.peek() === "Features" && hasRows(study.peek() ?? open))
      step.value = "Results";
  } catch (error) {
    if (!isCancellation(error)) notifyOfStudy({ kind: "error", text: messageOf(error) });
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
