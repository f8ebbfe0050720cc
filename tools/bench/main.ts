// Times the browser and the CLI beside the peers. docs/performance.md gives the method.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium, type Page } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../browser.ts";
import { run } from "../shell.ts";
import { targetFolder } from "../toolchain.ts";
import { type Bench, type Cell, peerProgram, type Workloads } from "./bench.ts";

const { values: flags } = parseArgs({
  options: {
    json: { type: "boolean" },
    only: { type: "string" },
    // For work on a benchmark: the build without link-time optimisation, or the last build.
    quick: { type: "boolean" },
    built: { type: "boolean" },
  },
});

const workloads: Workloads = {};
for (const file of readdirSync(join(import.meta.dirname, "workloads")).sort()) {
  Object.assign(workloads, (await import(`./workloads/${file}`)).workloads);
}
const names = flags.only?.split(",") ?? Object.keys(workloads);
const unknown = names.find((name) => !Object.hasOwn(workloads, name));
if (unknown !== undefined) {
  console.error(`There is no workload ${unknown}. There are: ${Object.keys(workloads).join(", ")}`);
  process.exit(2);
}

const profile = flags.quick ? "quick" : "release";
if (!flags.built) {
  run(peerProgram("setup"), []);
  run("node", ["tools/wasm.ts", ...(flags.quick ? ["--quick"] : [])]);
  run("cargo", ["build", "--profile", profile, "--package", "trephine-cli"]);
  run("vite", ["build", "--mode", "test", "--logLevel", "warn"]);
}

const server = await preview({ mode: "test", logLevel: "silent", preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
const options = { viewport: { width: 1366, height: 768 }, serviceWorkers: "block" } as const;
const visit = async (path: string, blank?: Page): Promise<Page> => {
  const page = blank ?? (await browser.newPage(options));
  page.setDefaultTimeout(600_000);
  await page.goto(server.resolvedUrls?.local[0] + path);
  return page;
};
const HARNESS = "tests/browser/harness/index.html";
const bench: Bench = {
  harnessUrl: server.resolvedUrls?.local[0] + HARNESS,
  cli: join(targetFolder(), profile, "trephine"),
  app: () => visit(""),
  harness: () => visit(HARNESS),
  async appAlone() {
    const own = await chromium.launchPersistentContext("", { ...launchOptions(), ...options });
    return visit("", own.pages()[0]);
  },
};

try {
  for (const name of names) {
    for await (const cell of workloads[name]?.(bench) ?? []) {
      console.log(flags.json ? JSON.stringify(cell) : tableRow(cell));
    }
    await Promise.all(browser.contexts().map((context) => context.close()));
  }
} finally {
  await browser.close();
  await server.close();
}

function tableRow(cell: Cell): string {
  const ms = (seconds: number): string => `${(seconds * 1000).toFixed(seconds < 0.1 ? 1 : 0)} ms`;
  const peers = Object.entries(cell.peers).map(
    ([name, seconds]) => `${name} ${ms(seconds)} (${(seconds / cell.seconds).toFixed(1)}x)`,
  );
  const others = [...peers, cell.megabytes && `${cell.megabytes.toFixed(0)} MB`, cell.note];
  const what = [
    cell.workload.padEnd(12),
    cell.case.padEnd(30),
    cell.interface.padEnd(7),
    cell.threads,
  ];
  return [...what, ms(cell.seconds).padStart(10), ...others.filter(Boolean)].join("  ");
}
