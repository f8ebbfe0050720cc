// The worker's side of the pool.

import { buffersIn } from "./buffers.ts";
import { withCodecs } from "./codecs.ts";
import { withFilesFetched } from "./prefetch.ts";

export interface Request {
  name: string;
  args: unknown[];
}

/** The first thing that a worker is told. Without the module, it fetches its own. */
export interface Start {
  compiled: WebAssembly.Module | undefined;
}

export type Reply =
  | { kind: "started"; compiled: WebAssembly.Module }
  | { kind: "progress"; share: number }
  | { kind: "done"; result: unknown; memoryBytes: number }
  | { kind: "failed"; message: string; memoryBytes: number }
  | { kind: "crashed" }
  | { kind: "alive"; lock: string };

interface Module {
  default: (from: { module_or_path: never }) => Promise<{ memory: WebAssembly.Memory }>;
  compiled: () => WebAssembly.Module;
}

/** Answers requests by calling the functions that a wasm module exports, with each argument as `take` gives it. */
export function serve<Jobs extends Module>(
  module: Jobs,
  take = async (argument: unknown): Promise<unknown> => argument,
): void {
  const reply = (message: Reply, transfer: ArrayBuffer[] = []): void =>
    postMessage(message, { transfer });
  let lastReport = 0;
  const reportProgress = (share: number): void => {
    if (performance.now() - lastReport < 50) return;
    lastReport = performance.now();
    reply({ kind: "progress", share });
  };
  Object.assign(globalThis, { reportProgress });

  // A worker that is killed sends nothing, but its lock is freed. Plain HTTP pages have no locks.
  const lock = `trephine-worker-${Math.random()}`;
  const hold = (): Promise<never> => new Promise(() => reply({ kind: "alive", lock }));
  navigator.locks?.request(lock, hold).catch(() => {});

  // Reading a scan leaves as much garbage as it gives voxels, and an idle worker never collects it.
  let sentBytes = 0;
  const { promise: ready, resolve } = Promise.withResolvers<WebAssembly.Memory>();
  const start = async ({ compiled }: Start): Promise<void> => {
    resolve((await module.default({ module_or_path: compiled as never })).memory);
    if (!compiled) reply({ kind: "started", compiled: module.compiled() });
  };
  addEventListener("message", async ({ data }: MessageEvent<Start | Request>) => {
    if ("compiled" in data) return start(data).catch(reportError);
    const [{ name, args }, memory] = [data, await ready];
    const memoryBytes = (): number => memory.buffer.byteLength + sentBytes;
    try {
      const taken: unknown[] = [];
      for (const argument of args) taken.push(await take(argument));
      const readied = await withFilesFetched(name, taken);
      const result: unknown = await withCodecs(() =>
        Reflect.get(module as Module, name)(...readied),
      );
      const buffers = buffersIn(result);
      for (const { byteLength } of buffers) sentBytes += byteLength;
      reply({ kind: "done", result, memoryBytes: memoryBytes() }, buffers);
    } catch (error) {
      // Rust's own errors are plain; any other kind means that the module's state is broken.
      if (!(error instanceof Error) || error.name !== "Error") return reply({ kind: "crashed" });
      reply({ kind: "failed", message: error.message, memoryBytes: memoryBytes() });
    }
  });
}
