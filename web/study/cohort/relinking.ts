// Knows a study's files when they are dropped again, whatever their folder is now called.

import { type ListedFile, opened } from "../../ui/listing.ts";
import type { Source, UserFile } from "../../wasm/cohort.js";
import { atHand, type CohortFile, dateOf, isAtHand } from "../files.ts";

const COMPARED = { files: 5, bytes: 32 << 10 };

/** The files under the paths that `wanted` uses, if their folder has since been renamed or moved. */
export function relinked(files: CohortFile[], wanted: Source[]): CohortFile[] {
  const paths = new Set(wanted.flatMap((source) => source.paths));
  const tops = new Set(
    ["", ...[...paths].map((path) => path.slice(0, path.indexOf("/") + 1))].slice(0, 4),
  );
  const moving = (depth: number, top: string) => (path: string) =>
    top + (path.split("/").slice(depth).join("/") || path);
  const ways = [0, 1, 2].flatMap((depth) => [...tops].map((top) => moving(depth, top)));
  const counts = ways.map((move) => files.filter(({ path }) => isAmong(paths, move(path))).length);
  const move = ways[counts.indexOf(Math.max(...counts))];
  return files.map((file) => ({ ...file, path: move?.(file.path) ?? file.path }));
}

/** Like `relinked`, for scans that are at hand. Another cohort may have the same names, so a few are compared. */
export async function underKnownPaths(files: CohortFile[], scans: Source[]): Promise<CohortFile[]> {
  const known = scans.filter(isAtHand);
  if (known.length === 0) return files;
  const [moved, paths] = [relinked(files, known), new Set(known.flatMap((scan) => scan.paths))];
  const twins = moved.filter(({ path }) => isAmong(paths, path) && atHand.peek().has(path));
  const verdicts = await Promise.all(twins.slice(0, COMPARED.files).map(isSameAsHeld));
  return 2 * verdicts.filter(Boolean).length > verdicts.length ? moved : files;
}

async function isSameAsHeld(file: CohortFile): Promise<boolean> {
  const held = atHand.peek().get(file.path) as CohortFile;
  const [fresh, old] = await Promise.all([file, held].map((own) => sampled(own).catch(() => {})));
  if (fresh?.bytes !== held.bytes) return false;
  // A renamed folder cannot be read by its old name, but its files keep their dates.
  return old ? fresh.sample === old.sample : fresh.modified === held.modified;
}

/** The start tells DICOM files apart, and the middle those whose headers are alike. */
async function sampled(
  file: ListedFile,
): Promise<{ bytes: number; modified: number; sample: string }> {
  const [{ blob }] = (await opened([file])) as [UserFile];
  const parts = [0, Math.floor(blob.size / 2)].map((at) => blob.slice(at, at + COMPARED.bytes));
  const sample = new Uint8Array(await new Blob(parts).arrayBuffer()).join();
  return { bytes: blob.size, modified: dateOf(blob), sample };
}

function isAmong(paths: Set<string>, path: string): boolean {
  return paths.has(path) || paths.has(path.slice(0, path.lastIndexOf("/") + 1) || "/");
}
