// What becomes of the files that are dropped on the Study screen.

import { ask } from "../ui/ask.tsx";
import { pickFiles } from "../ui/files.ts";
import { formatCount } from "../ui/format.ts";
import { type ListedFile, listed, opened } from "../ui/listing.ts";
import { notify, showError } from "../ui/notify.ts";
import { runTask } from "../ui/task.ts";
import type { Parcels, ReadingFile, Study, StudyFile } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { run } from "./batches.ts";
import { CloseStudy } from "./CloseStudy.tsx";
import { addToCohort, leftOver } from "./cohort/pairing.ts";
import { atHand, cohortFiles } from "./files.ts";
import { fromJson } from "./json.ts";
import { holdParcels } from "./parcels.ts";
import { assignment, openAssignment, takeUpReadings } from "./reading/desk.ts";
import { addScans } from "./reading/scans.ts";
import { extract } from "./runs.ts";
import { EXTENSIONS, isInFile, studyResumed } from "./saving.ts";
import { hasRows, step, study, transform } from "./state.ts";

/** A mail program may add to the name. */
const OUR_NAME = new RegExp(`\\.(${Object.values(EXTENSIONS).join("|")})[^/]*$`, "i");

export function choose(folder: boolean): void {
  cohort.warm();
  pickFiles({ folder }).then(listed).then(openFiles);
}

export async function openFiles(files: ListedFile[]): Promise<void> {
  const isOurs = ({ path }: ListedFile): boolean => OUR_NAME.test(path);
  const [ours, others] = [files.filter(isOurs), files.filter((file) => !isOurs(file))];
  await runTask("Opening…", async (task) => {
    const read: [string, StudyFile, Parcels][] = [];
    for (const { path, blob } of await opened(ours)) {
      const found = await cohort
        .run("readStudyFile", [path, await blob.text()], task)
        .catch(showError);
      if (found) read.push([path, fromJson(found.file), found.parcels]);
    }
    const [merged] = read.flatMap(([, file, parcels]) =>
      file.kind === "merged" ? [{ ...file, parcels }] : [],
    );
    const [assigned] = read.flatMap(([, file]) => (file.kind === "study" ? [file.content] : []));
    if (merged && !(await replaceStudy(merged.content, merged.parcels))) return;
    // An organiser's own study file may lie in the folder that they drop.
    const isOwn =
      merged || (others.length > 0 && assigned?.protocol.id === study.peek()?.protocol.id);
    if (assigned && !isOwn) await openAssignment(assigned);
    if (others.length > 0)
      await (assignment.peek() ? addScans : addToCohort)(cohortFiles(others), task);
    for (const [path, file] of read) {
      if (file.kind !== "reading") continue;
      await (assignment.peek()
        ? takeUpReadings(path, file.content)
        : importReadings(path, file.content)
      ).catch(showError);
    }
  });
}

export async function importReadings(path: string, file: ReadingFile): Promise<void> {
  if (!study.peek())
    throw new Error(`${path}: it holds readings for “${file.title}”. Open that study first.`);
  let text = "";
  await transform(async (open) => {
    const { study, imported } = await cohort.run("importReadings", [open, path, file], {
      urgent: true,
    });
    const parts = [
      `${formatCount(imported.added, "reading")} added`,
      imported.unchanged > 0 && `${imported.unchanged} already here`,
      imported.conflicts > 0 && `${imported.conflicts} in conflict`,
    ];
    text = `${path}: ${parts.filter(Boolean).join(", ")}.`;
    return imported.added + imported.conflicts > 0 ? study : undefined;
  });
  notify({ kind: "info", text });
  step.value = "Readers";
}

/** Gives false if the user keeps the open study. */
export async function replaceStudy(
  next: Study | undefined,
  parcels: Parcels = new Map(),
): Promise<boolean> {
  await studyResumed;
  if (study.peek() && !isInFile() && !(await ask(CloseStudy, {}))) return false;
  await run.peek()?.stop();
  // Another study's files may have the same names.
  atHand.value = new Map();
  leftOver.value = { unpaired: [], problems: [] };
  await openAssignment(undefined);
  holdParcels(parcels);
  study.value = next;
  step.value = next && hasRows(next) ? "Results" : "Cohort";
  return true;
}

/** Opens the example unless it is open. Gives false if the user cancelled, or kept their own study. */
export async function showExample(): Promise<boolean> {
  const isOpen = (): boolean => study.peek()?.cases[0]?.image.example !== undefined;
  await studyResumed;
  if (!isOpen()) await openExample();
  return isOpen();
}

export async function openExample(): Promise<void> {
  const example = await runTask(
    "Generating a synthetic cohort…",
    async ({ signal, onProgress }) => {
      const [empty, count] = await Promise.all([
        cohort.run("exampleStudy", []),
        cohort.run("exampleCaseCount", []),
      ]);
      let done = 0;
      const make = (at: number) =>
        cohort.run("exampleCase", [at + 1], { signal }).finally(() => onProgress(++done / count));
      return {
        ...empty,
        cases: await Promise.all(Array.from({ length: count }, (_, at) => make(at))),
      };
    },
  );
  if (!example || !(await replaceStudy(example))) return;
  step.value = "Features";
  await extract();
}
