import { buffersIn } from "./buffers.ts";
import type { Reply, Request, Start } from "./serve.ts";

/** Wasm memory never shrinks, so a worker that grew past this is replaced once it is idle. */
const KEPT_BYTES = 64 << 20;
const IDLE_MS = 300;
/** A cancelled job gets this long to end by itself, which is cheaper than a new worker. */
const GRACE_MS = 200;

export interface JobOptions {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
  /** The user is waiting for it, so it goes before the others. */
  urgent?: boolean;
  /** An argument that the caller is done with. Its typed arrays are moved. */
  handOver?: unknown;
}

interface Job extends Request, JobOptions {
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

interface Slot {
  worker: Worker;
  job?: Job;
  timer?: ReturnType<typeof setTimeout>;
  /** Set on the worker that fetches the module, which the others wait for. */
  share?: (compiled: Start["compiled"]) => void;
  wear: number;
}

/** A worker's address, or its constructor in the build that is one file. */
type Script = string | (new () => Worker);

function starter(script: Script): () => Worker {
  if (typeof script !== "string") return () => new script();
  // Only a worker that starts from a blob inherits the page's Content-Security-Policy.
  const source = `import ${JSON.stringify(new URL(script, location.href).href)};`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return () => new Worker(url, { type: "module" });
}

type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
type Result<F> = F extends (...args: never) => infer R ? R : never;

/** Runs the functions that a wasm module exports, each call as a job on one of several workers. */
export class Pool<Module> {
  readonly size: number;
  readonly #start: () => Worker;
  readonly #wearOf: (job: Request) => number;
  readonly #slots = new Set<Slot>();
  #queue: Job[] = [];
  #compiled?: Promise<Start["compiled"]>;

  /** A worker is replaced as soon as the wear of its jobs adds up to 1. */
  constructor(
    script: Script,
    size = Math.min(Math.max(navigator.hardwareConcurrency, 2), 8),
    wearOf = (_: Request): number => 0,
  ) {
    this.#wearOf = wearOf;
    this.size = size;
    this.#start = starter(script);
  }

  run<Name extends keyof Module & string>(
    name: Name,
    args: Arguments<Module[Name]>,
    options: JobOptions = {},
  ): Promise<Result<Module[Name]>> {
    const { signal } = options;
    let cancel: () => void;
    const settled = new Promise((resolve, reject) => {
      const job: Job = { name, args, ...options, resolve, reject };
      cancel = () => this.#cancel(job);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", cancel);
      const firstOrdinary = options.urgent ? this.#queue.findIndex((other) => !other.urgent) : -1;
      this.#queue.splice(firstOrdinary < 0 ? this.#queue.length : firstOrdinary, 0, job);
      this.#dispatch();
    });
    return settled.finally(() => signal?.removeEventListener("abort", cancel)) as never;
  }

  /** Starts workers ahead of the jobs that will need them. */
  warm(count = 2): void {
    while (this.#slots.size < Math.min(count, this.size)) this.#spawn();
  }

  #dispatch(): void {
    for (let job = this.#queue[0]; job; job = this.#queue[0]) {
      const idle = [...this.#slots].find((slot) => !slot.job);
      const slot = idle ?? (this.#slots.size < this.size ? this.#spawn() : undefined);
      if (!slot) return;
      clearTimeout(slot.timer);
      slot.job = this.#queue.shift();
      slot.worker.postMessage(
        { name: job.name, args: job.args } satisfies Request,
        buffersIn(job.handOver),
      );
    }
  }

  #spawn(): Slot {
    const slot: Slot = { worker: this.#start(), wear: 0 };
    slot.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(slot, data);
    slot.worker.onerror = () =>
      this.#drop(slot, "Trephine’s engine did not start. Reload the page.");
    const start = (compiled?: WebAssembly.Module): void =>
      slot.worker.postMessage({ compiled } satisfies Start);
    if (this.#compiled) {
      this.#compiled.then(start);
    } else {
      this.#compiled = new Promise((resolve) => (slot.share = resolve));
      start();
    }
    this.#slots.add(slot);
    return slot;
  }

  #receive(slot: Slot, reply: Reply): void {
    if (reply.kind === "progress") {
      if (!slot.job?.signal?.aborted) slot.job?.onProgress?.(reply.share);
    } else if (reply.kind === "started") {
      slot.share?.(reply.compiled);
      slot.share = undefined;
    } else if (reply.kind === "alive") {
      const message = "The browser stopped this step before it finished. Your work is untouched.";
      navigator.locks.request(reply.lock, () => this.#drop(slot, message));
    } else if (reply.kind === "crashed") {
      this.#drop(slot, "This step ran out of memory or met a fault. Your work is untouched.");
    } else {
      if (reply.kind === "done") slot.job?.resolve(reply.result);
      else slot.job?.reject(new Error(reply.message));
      slot.wear += slot.job ? this.#wearOf(slot.job) : 0;
      slot.job = undefined;
      clearTimeout(slot.timer);
      if (slot.wear >= 1) this.#replace(slot);
      else if (reply.memoryBytes > KEPT_BYTES)
        slot.timer = setTimeout(() => this.#replace(slot), IDLE_MS);
      this.#dispatch();
    }
  }

  #cancel(job: Job): void {
    job.reject(job.signal?.reason);
    this.#queue = this.#queue.filter((other) => other !== job);
    const slot = [...this.#slots].find((slot) => slot.job === job);
    if (slot) slot.timer = setTimeout(() => this.#replace(slot), GRACE_MS);
  }

  #replace(slot: Slot): void {
    this.#drop(slot);
    this.warm();
  }

  #drop(slot: Slot, message?: string): void {
    clearTimeout(slot.timer);
    slot.worker.terminate();
    slot.share?.(undefined);
    if (slot.share) [this.#compiled, slot.share] = [undefined, undefined];
    this.#slots.delete(slot);
    slot.job?.reject(new Error(message));
    this.#dispatch();
  }
}
