// What every workload is given, and what it gives back.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type {} from "../../tests/browser/harness/main.ts";
import { PEERS } from "../oracles.ts";
import { CACHE } from "../shell.ts";

export interface Cell {
  workload: string;
  case: string;
  interface: "browser" | "cli";
  threads: number;
  /** The median of the runs, unless `note` says otherwise. */
  seconds: number;
  /** Seconds by name, from the same run. */
  peers: Record<string, number>;
  /** Memory, in millions of bytes. */
  megabytes?: number;
  note?: string;
}

export interface Bench {
  /** The path of the CLI. */
  cli: string;
  harnessUrl: string;
  /** Each is in a fresh browser profile, which is closed after the workload. */
  app: () => Promise<Page>;
  harness: () => Promise<Page>;
  /** In a browser of its own, with its storage on disk as a user's is. Close its context after use. */
  appAlone: () => Promise<Page>;
}

export type Workload = (bench: Bench) => AsyncGenerator<Cell>;

/** What each file in `workloads` exports, by the names that `--only` takes. */
export type Workloads = Record<string, Workload>;

/** The JSON that a program prints, one value on each line. */
export function jsonLines<T>(
  program: string,
  args: string[],
  env: Record<string, string> = {},
): T[] {
  const output = execFileSync(program, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1 << 28,
  });
  return output
    .toString()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Runs a script of `tools/bench/peers` with the peers' Python, on `threads` threads. */
export function python<T>(
  script: string,
  args: string[] = [],
  { environment = "main", threads = 1 } = {},
): T[] {
  const home = process.env.PEERS_HOME ?? join(CACHE, "../radiomics-peers");
  const limits = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS",
  ];
  const env = Object.fromEntries(limits.map((name) => [name, String(threads)]));
  const path = join(import.meta.dirname, "peers", script);
  return jsonLines(join(home, environment, "bin/python"), ["-B", path, ...args], env);
}

export function peerProgram(name: string): string {
  return join(PEERS, name);
}

/** A folder of inputs that `make` fills once, and that later runs find again. */
export function generated(name: string, make: (folder: string) => void): string {
  const folder = join(CACHE, "bench", name);
  const done = `${folder}.done`;
  if (!existsSync(done)) {
    mkdirSync(folder, { recursive: true });
    make(folder);
    mkdirSync(done);
  }
  return folder;
}

/** The median time of a whole process. */
export function timeProcess(
  program: string,
  args: string[],
  env: Record<string, string> = {},
  runs = 5,
): number {
  const once = (): number => {
    const start = performance.now();
    execFileSync(program, args, {
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "inherit"],
    });
    return (performance.now() - start) / 1000;
  };
  return percentile(Array.from({ length: runs }, once), 50);
}

export function percentile(values: number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((percent / 100) * sorted.length) - 1] ?? Number.NaN;
}
