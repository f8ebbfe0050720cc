// From dropped files to the study's cases.

import { type Signal, signal } from "@preact/signals";
import { formatCount, formatWhole } from "../../ui/format.ts";
import { messageOf, notify } from "../../ui/notify.ts";
import { runTask, type TaskContext } from "../../ui/task.ts";
import type {
  Case,
  FolderSurvey,
  Found,
  Json,
  Listed,
  Paired,
  Study,
  StudyBlobs,
} from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { run } from "../batches.ts";
import {
  addFiles,
  allFiles,
  type CohortFile,
  filesOfCase,
  isAtHand,
  openForJob,
  sizeAll,
} from "../files.ts";
import { fromJson, toJson } from "../json.ts";
import { inLanes } from "../lanes.ts";
import { withoutResults } from "../parcels.ts";
import { checkCases, outdateChanged } from "../runs.ts";
import { notifyOfStudy, step, study, transform } from "../state.ts";
import { relinked, underKnownPaths } from "./relinking.ts";

/** The masks that found no scan, and the files that could not be read. */
export const leftOver: Signal<{ unpaired: Found[]; problems: string[] }> = signal({
  unpaired: [],
  problems: [],
});

export interface Survey {
  /** The scans and masks that their names told of, and those that their headers did. */
  found: [Json<Listed[]>, Json<Found[]>];
  count: number;
  problems: string[];
  tables: CohortFile[];
}

/** Finds the scans, masks and tables among the files, which are then at hand. */
export async function survey(files: CohortFile[], task: TaskContext): Promise<Survey> {
  const [{ signal }, paths] = [task, toJson(files.map(({ path }) => path))];
  const { whole, surveys, tables } = await cohort.run("triage", [paths], { signal });
  const at = (places: number[]): CohortFile[] => places.map((place) => files[place] as CohortFile);
  const surveyed: FolderSurvey[] = [];
  let done = 0;
  const surveyOne = async ([place, group]: [number, number[]]): Promise<void> => {
    surveyed[place] = await openForJob(at(group)).then(
      (open) => cohort.run("surveyFolder", [open], { signal }),
      (error) => ({ found: [], problems: [messageOf(error)] }),
    );
    done += group.length;
    task.onProgress(done / files.length);
  };
  await Promise.all(inLanes(surveys.entries(), cohort.size + 1, surveyOne));
  await sizeAll(files, task);
  addFiles(files);
  const more = surveyed.flatMap((part) => part.found);
  return {
    found: [toJson(at(whole).map(({ path, bytes }) => ({ path, bytes }))), toJson(more)],
    count: whole.length + more.length,
    problems: surveyed.flatMap((part) => part.problems),
    tables: at(tables),
  };
}

async function pairAnew(cases: Json<Case[]>): Promise<void> {
  const before = study.peek()?.cases ?? [];
  await transform((open) => cohort.run("pairAnew", [open, cases]));
  const kept = new Set(study.peek()?.cases.map(({ id }) => id));
  const gone = before.filter(({ id }) => !kept.has(id));
  if (gone.length === 0) return;
  const text = `The table lacks ${formatCount(gone.length, "case")} of the study, now removed`;
  notify({ kind: "info", text: `${text}: ${gone[0]?.id}${gone.length > 1 ? " and others" : ""}.` });
}

export async function addToCohort(dropped: CohortFile[], task: TaskContext): Promise<void> {
  const scans = study.peek()?.cases.map(({ image }) => image) ?? [];
  const awaited = scans.filter((scan) => !isAtHand(scan));
  const files = await underKnownPaths(dropped, scans);
  const moved = awaited.length > 0 ? relinked(files, awaited) : [];
  await sizeAll(moved, task);
  addFiles(moved);
  const linked = awaited.filter(isAtHand).length;
  if (linked > 0) {
    const of = formatCount(awaited.length, "case");
    notify({ kind: "info", text: `Found the scans of ${formatWhole(linked)} of ${of}.` });
    await offerUnused(moved, task);
  } else {
    await pairAndAdd(files, task);
  }
  checkCases(outdateChanged());
}

/** They are not added unasked, since the user may have left them out of the pairing. */
async function offerUnused(files: CohortFile[], task: TaskContext): Promise<void> {
  const used = new Set(study.peek()?.cases.flatMap(filesOfCase));
  const { count } = await survey(
    files.filter((file) => !used.has(file)),
    task,
  );
  if (count === 0) return;
  const add = (): unknown =>
    runTask("Opening…", (task) => pairAndAdd(files, task).then(() => void checkCases()));
  const text = `The folder has ${formatCount(count, "scan or mask", "scans or masks")} that the study does not use.`;
  notifyOfStudy({ kind: "info", text, action: { label: "Add to the study", run: add } });
}

async function pairAndAdd(files: CohortFile[], task: TaskContext): Promise<void> {
  const { found, count: foundCount, problems, tables } = await survey(files, task);
  const isTableAlone = foundCount === 0;
  // A table that was dropped alone must be right; one in a folder may be about anything.
  const tolerate = (error: unknown): undefined => {
    if (isTableAlone) throw error;
    problems.push(messageOf(error));
  };
  let [byTable, others]: [Paired | undefined, [string, Uint8Array][]] = [undefined, []];
  for (const { path, blob } of await openForJob(tables)) {
    const paths = allFiles().map(({ path }) => path);
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const pairing = await cohort.run("pairByTable", [path, bytes, paths], task).catch(tolerate);
    if (!pairing) others.push([path, bytes]);
    else if (
      !byTable &&
      (isTableAlone || fromJson(pairing.cases).some(({ image }) => isAtHand(image)))
    ) {
      byTable = pairing;
      notify({ kind: "info", text: `The cases are paired as ${path} says.` });
    }
  }
  const { cases, count, unpaired } = byTable ?? (await cohort.run("pairByNames", found, task));
  if (count === 0 && !study.peek()) {
    throw new Error(
      problems[0] ??
        (unpaired.length > 0
          ? "These are all masks. Drop them together with their scans."
          : "No scan was found. Trephine reads DICOM, NIfTI, NRRD and MetaImage."),
    );
  }

  await run.peek()?.stop();
  const id = crypto.getRandomValues(new BigUint64Array(1)).join("");
  let described = false;
  const describe = async (all: Json<Case[]>): Promise<Json<Case[]>> => {
    for (const [path, bytes] of others) {
      const changed = await cohort
        .run("describeCases", [path, bytes, all], task)
        .catch(() => undefined);
      described ||= changed !== undefined;
      all = changed ?? all;
    }
    return all;
  };
  const fresh = await describe(cases);
  const add = (open: StudyBlobs): Promise<Json<Study>> => cohort.run("addCases", [open, fresh]);
  if (!study.peek())
    study.value = fromJson(await add(withoutResults(await cohort.run("newStudy", [id]))));
  else if (byTable && isTableAlone) await pairAnew(fresh);
  else if (count > 0) await transform(add);
  else
    await transform(async (_, open) =>
      toJson({ ...open, cases: fromJson(await describe(toJson(open.cases))) }),
    );
  if (count + unpaired.length + problems.length === 0 && !described) {
    throw new Error(
      "That holds no scan, no mask, and no table with the columns Image and Mask, or case and patient.",
    );
  }
  leftOver.value = { unpaired, problems: [...new Set(problems)] };
  step.value = "Cohort";
}
