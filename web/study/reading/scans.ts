// Finds each case's scan among the reader's own files, by its fingerprint.

import { type Signal, signal } from "@preact/signals";
import { formatCount } from "../../ui/format.ts";
import { isCancellation, messageOf } from "../../ui/notify.ts";
import type { TaskContext } from "../../ui/task.ts";
import type { AssignedCase, DecodedScan, Source } from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { survey } from "../cohort/pairing.ts";
import { bytesOf, type CohortFile, filesOf, isAtHand, openForJob } from "../files.ts";
import { fromJson } from "../json.ts";

interface Copy {
  source: Source;
  bytes: number;
  /** Known once it has been read. */
  fingerprint?: string;
}

export const copies: Signal<Copy[]> = signal([]);

export function addSources(sources: Source[]): void {
  const fresh = sources
    .filter((source) => source.example === undefined && isAtHand(source))
    .map((source) => ({ source, bytes: bytesOf(filesOf(source)) }));
  copies.value = [
    ...new Map(
      [...copies.peek(), ...fresh].map((copy) => [JSON.stringify(copy.source), copy]),
    ).values(),
  ];
}

export async function addScans(files: CohortFile[], task: TaskContext): Promise<void> {
  const { found, problems } = await survey(files, task);
  const cases = fromJson((await cohort.run("pairByNames", found, task)).cases);
  if (cases.length === 0) throw new Error(problems[0] ?? "No scan was found in that.");
  addSources(cases.map(({ image }) => image));
}

/** The likeliest copy is read first, so an exact copy of the cohort costs no search. */
export async function loadScan(wanted: AssignedCase, signal?: AbortSignal): Promise<DecodedScan> {
  const read = async (source: Source): Promise<DecodedScan> =>
    cohort.run("openSource", [source, await openForJob(filesOf(source))], { signal, urgent: true });
  const generated: Copy[] =
    wanted.example === undefined
      ? []
      : [{ source: { paths: [], key: undefined, example: wanted.example }, bytes: 0 }];
  const unlikeness = ({ fingerprint, bytes, source }: Copy): number => {
    if (fingerprint === wanted.scan) return -1;
    return Number(bytes !== wanted.bytes) * 2 + Number(!source.paths[0]?.includes(wanted.id));
  };
  const failures: string[] = [];
  for (const copy of [
    ...generated,
    ...copies
      .peek()
      .filter(({ source }) => isAtHand(source))
      .toSorted((a, b) => unlikeness(a) - unlikeness(b)),
  ]) {
    if (copy.fingerprint !== undefined && copy.fingerprint !== wanted.scan) continue;
    const decoded = await read(copy.source).catch((error) => {
      if (isCancellation(error)) throw error;
      failures.push(messageOf(error));
    });
    if (!decoded) continue;
    copy.fingerprint = decoded.summary.fingerprint;
    if (copy.fingerprint === wanted.scan) return decoded;
  }
  if (failures.length > 0) {
    const unread = `${formatCount(failures.length, "scan")} of yours cannot be read`;
    throw new Error(`The scan of ${wanted.id} was not found, and ${unread}. ${failures[0]}`);
  }
  throw new Error(
    `None of your scans is that of ${wanted.id}. It must have the same voxels and position as the organiser’s.`,
  );
}
