// Each read of a file is a trip to the browser's main process. For a series of many small files,
// one stream through all of them is three times as fast.

import type { HeldFile, UserFile } from "../wasm/engine.js";
import { contentsOf } from "./stream.ts";

/** What the readers take first of each file, to see what it is. */
const HEAD_BYTES = 16 << 10;
const MOST_BYTES = 32 << 20;
const FEWEST_FILES = 4;

/** By a job's name: which of its arguments is the files, and how much of each it will read. */
const WANTED: Record<string, [argument: number, bytes: number]> = {
  heads: [0, HEAD_BYTES],
  surveyFolder: [0, HEAD_BYTES],
  decodePart: [0, Number.POSITIVE_INFINITY],
  checkCases: [2, Number.POSITIVE_INFINITY],
  measureCases: [3, Number.POSITIVE_INFINITY],
};

/** A job's arguments, with as many of its files in memory as fit. */
export async function withFilesFetched(job: string, args: unknown[]): Promise<unknown[]> {
  const [at = 0, wanted] = WANTED[job] ?? [];
  const files = args[at] as (UserFile & { isReadWhole?: boolean })[];
  // Of a few files, a job may need only a small part.
  if (!wanted || (files.length < FEWEST_FILES && !files[0]?.isReadWhole)) return args;
  const pieces: Blob[] = [];
  let total = 0;
  for (const { blob } of files) {
    if (total + Math.min(blob.size, wanted) > MOST_BYTES) break;
    pieces.push(blob.size > wanted ? blob.slice(0, wanted) : blob);
    total += Math.min(blob.size, wanted);
  }
  const all = await contentsOf([new Blob(pieces)])
    .next()
    .catch(() => undefined);
  // If this failed, the job's own read names the file at fault.
  if (!all?.value) return args;
  let end = 0;
  const held = files.map((file, index): UserFile | HeldFile => {
    const size = pieces[index]?.size ?? 0;
    end += size;
    return { ...file, bytes: all.value.subarray(end - size, end) };
  });
  return args.with(at, held);
}

/** A job: the start of each file, unless they were too few to be worth fetching, or unreadable. */
export function heads(files: (UserFile | HeldFile)[]): (Uint8Array | undefined)[] {
  return files.map((file) => ("bytes" in file ? file.bytes.slice() : undefined));
}
