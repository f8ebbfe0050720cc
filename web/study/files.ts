// The files that the user has dropped. Only their names are held: one is opened when a job needs it.

import { type Signal, signal } from "@preact/signals";
import { learnSizes } from "../ui/files.ts";
import { type ListedFile, opened } from "../ui/listing.ts";
import { nextTask } from "../ui/nextTask.ts";
import type { TaskContext } from "../ui/task.ts";
import type { Case, Source, UserFile } from "../wasm/cohort.js";
import { inviteCollection } from "./garbage.ts";

/** With its size and date as they were when it was last opened: 0 and none until then. */
export interface CohortFile extends ListedFile {
  bytes: number;
  modified: number | undefined;
  staysOpen: boolean;
}

const SIZED_AT_ONCE = 20;
/** Opening a file takes as long as reading a small one, so the files of a small drop stay open. */
const MOST_KEPT_OPEN = 2000;
/** A collection takes longer in a larger cohort, so more files are opened between two. */
const BETWEEN_COLLECTIONS = { files: 500, share: 0.02 };

/** By each file's path, and by its folder's with the closing `/`. */
export const atHand: Signal<Map<string, CohortFile | CohortFile[]>> = signal(new Map());

let uncollected = 0;

export function cohortFiles(listing: ListedFile[]): CohortFile[] {
  const staysOpen = listing.length <= MOST_KEPT_OPEN;
  return listing.map(({ path, origin }) => ({
    path,
    origin,
    bytes: 0,
    modified: undefined,
    staysOpen,
  }));
}

export async function openForJob(files: CohortFile[]): Promise<UserFile[]> {
  uncollected += files.length;
  const { files: fewest, share } = BETWEEN_COLLECTIONS;
  if (uncollected > Math.max(fewest, share * atHand.peek().size)) {
    uncollected = 0;
    inviteCollection();
  }
  const open = await opened(files);
  await learnSizes(open);
  for (const [at, { blob }] of open.entries()) {
    const file = files[at] as CohortFile;
    [file.bytes, file.modified] = [blob.size, dateOf(blob)];
    if (file.staysOpen) file.origin = blob;
  }
  return open;
}

/** Opens those that have never been open. One that fails is left to the job that needs it. */
export async function sizeAll(files: CohortFile[], task: TaskContext): Promise<void> {
  const unknown = files.filter(({ modified }) => modified === undefined);
  for (let done = 0; done < unknown.length; done += SIZED_AT_ONCE) {
    const some = unknown.slice(done, done + SIZED_AT_ONCE);
    await Promise.allSettled(some.map((file) => openForJob([file])));
    await nextTask();
    task.signal.throwIfAborted();
    task.onProgress(1 - (unknown.length - done) / files.length);
  }
}

export function addFiles(files: CohortFile[]): void {
  const all = new Map<string, CohortFile | CohortFile[]>();
  for (const file of allFiles().concat(files)) all.set(file.path, file);
  const folderOf = ({ path }: CohortFile): string => path.slice(0, path.lastIndexOf("/") + 1);
  for (const [folder, own] of Map.groupBy(all.values() as Iterable<CohortFile>, folderOf))
    all.set(folder, own);
  atHand.value = all;
}

export function allFiles(): CohortFile[] {
  return [...atHand.peek().values()].filter((held): held is CohortFile => !Array.isArray(held));
}

export function filesOf(source: Source): CohortFile[] {
  return source.paths.flatMap((path) => atHand.value.get(path) ?? []);
}

export function isAtHand(source: Source): boolean {
  return source.example !== undefined || source.paths.some((path) => atHand.value.has(path));
}

/** Its scan is yet to be dropped again. One that a table names, and no drop has held, fails instead. */
export function awaitsFiles(own: Case): boolean {
  return !isAtHand(own.image) && (own.scan !== undefined || atHand.value.size === 0);
}

export function sourcesOf({ image, readings }: Case): Source[] {
  return [image, ...readings.flatMap(({ marks }) => (marks.kind === "file" ? marks.source : []))];
}

export function filesOfCase(own: Case): CohortFile[] {
  return sourcesOf(own).flatMap(filesOf);
}

/** A scan or mask that has lost a file is left out whole, so that it alone fails. */
export function openCases(cases: Case[]): Promise<UserFile[]> {
  const unlessLost = (source: Source): Promise<UserFile[]> =>
    openForJob(filesOf(source)).catch(() => []);
  return openForJob(cases.flatMap(filesOfCase)).catch(async () =>
    (await Promise.all(cases.flatMap(sourcesOf).map(unlessLost))).flat(),
  );
}

export function bytesOf(files: CohortFile[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** In ms, and short enough for the sum of a scan's to be exact. */
export function dateOf(blob: Blob): number {
  return (blob as File).lastModified % 1e10;
}

/** Changes when one of the files does. */
export function stampOf(files: CohortFile[]): string {
  const dates = files.reduce((sum, { modified = 0 }) => sum + modified, 0);
  return `${files.length} ${bytesOf(files)} ${dates}`;
}
