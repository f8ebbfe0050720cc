import type * as Cohort from "../wasm/cohort.js";
import script from "./cohort.worker.ts?worker&url";
import { Pool } from "./pool.ts";
import type { Request } from "./serve.ts";

/** A worker's heap grows with its jobs, and with a large cohort's bytes, and is slow to shrink. */
const LIFE = { jobs: 20, bytes: 500_000 };

function bytesIn(argument: unknown): number {
  if (argument instanceof Uint8Array) return argument.length;
  return (argument as Partial<Cohort.StudyBlobs> | undefined)?.blobs?.[0]?.size ?? 0;
}

function wearOf({ args }: Request): number {
  return args.reduce((sum: number, part) => sum + bytesIn(part) / LIFE.bytes, 1 / LIFE.jobs);
}

/** The workers of the Study screen, one for each core. */
export const cohort: Pool<typeof Cohort> = new Pool(
  script,
  Math.min(navigator.hardwareConcurrency, 8),
  wearOf,
);
