// A reader study from its files to its ICCs: 212 nodules with four readers, ten times that, and
// whole scans.

import {
  cpSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { drop } from "../../browser.ts";
import { DATA } from "../../oracles.ts";
import {
  type Bench,
  type Cell,
  generated,
  percentile,
  python,
  timeProcess,
  type Workloads,
} from "../bench.ts";
import { type Megabytes, watchMegabytes } from "../page.ts";

const LIDC = join(DATA, "cases/lidc");
const READERS = [1, 2, 3, 4];
const RUNS = 3;
const WHOLE_SCANS = {
  "chest CTs": "cases/lidc_chest",
  "DICOM series": "formats/rtstruct/sts_002_mr",
};

/** With the peaks of its memory. */
type Run = Megabytes & { seconds: number };
type Measured = Omit<Cell, "workload" | "case" | "peers">;

export const workloads: Workloads = {
  async *cohort(bench) {
    const [one, ten] = [copies(1), copies(10)];
    const table = join(one, "peer.csv");
    const [extracting = Number.NaN] = python<number>("cohort_features.py", [LIDC, table], {
      environment: "pyradiomics",
    });
    const [iccs = Number.NaN] = python<number>("cohort_iccs.py", [table]);
    const cell = {
      workload: "cohort",
      case: "848 readings",
      peers: { "pyradiomics+pingouin": extracting + iccs },
    };
    for (const threads of [1, 2]) {
      yield { ...cell, ...(await inBrowser(bench, one, threads, RUNS)) };
      yield { ...cell, ...inCli(bench, one, threads, RUNS) };
    }
    const named = (name: string) => ({ ...cell, case: name, peers: {} });
    yield { ...named("8,480 readings"), ...(await inBrowser(bench, ten, 2, RUNS)) };
    yield { ...named("8,480 readings"), ...inCli(bench, ten, 2, RUNS) };
    yield { ...named("848, by the dialog"), ...(await inBrowser(bench, one, 2, 1, pick)) };
    yield { ...named("8,480, by the dialog"), ...(await inBrowser(bench, ten, 2, 1, pick)) };
    for (const [name, scan] of Object.entries(WHOLE_SCANS))
      for (const count of [10, 100, 1000])
        yield {
          ...named(`${count} ${name}`),
          ...(await inBrowser(bench, links(scan, count), 2, 1)),
        };
  },
};

/** A folder with `count` copies of each nodule in `scans`, and a table of them in `cases.csv`. */
function copies(count: number): string {
  return generated(`nodules-${count}`, (folder) => {
    const nodules = readdirSync(LIDC).filter((name) => !name.endsWith(".csv"));
    const rows = ["case,reader,Image,Mask"];
    for (let copy = 0; copy < count; copy++) {
      for (const nodule of nodules) {
        const path = `scans/${copy}-${nodule}`;
        mkdirSync(join(folder, path), { recursive: true });
        for (const name of readdirSync(join(LIDC, nodule)))
          writeFileSync(join(folder, path, name), moved(join(LIDC, nodule, name), copy));
        rows.push(
          ...READERS.map(
            (reader) => `${path},${reader},${path}/image.nii.gz,${path}/reader${reader}.nii.gz`,
          ),
        );
      }
    }
    writeFileSync(join(folder, "cases.csv"), rows.join("\n"));
  });
}

/** A folder with `count` links to the files of a whole scan and its masks in `scans`. */
function links(scan: string, count: number): string {
  return generated(`${basename(scan)}-${count}`, (folder) => {
    const first = join(folder, "scans/0");
    cpSync(join(DATA, scan), first, { recursive: true });
    const names = readdirSync(first, { recursive: true, encoding: "utf8" });
    for (const name of names.filter((name) => statSync(join(first, name)).isFile())) {
      for (let copy = 1; copy < count; copy++) {
        const link = join(folder, `scans/${copy}`, name);
        mkdirSync(dirname(link), { recursive: true });
        linkSync(join(first, name), link);
      }
    }
  });
}

/** A NIfTI file, `mm` further along x. Equal scans would share their results, which saves memory. */
function moved(path: string, mm: number): Buffer {
  if (mm === 0) return readFileSync(path);
  const bytes = gunzipSync(readFileSync(path));
  // The origin's x in the qform and in the sform.
  for (const at of [268, 292]) bytes.writeFloatLE(bytes.readFloatLE(at) + mm, at);
  return gzipSync(bytes);
}

async function pick(page: Page, folder: string): Promise<void> {
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose a folder" }).click(),
  ]);
  await picker.setFiles(folder);
}

async function inBrowser(
  bench: Bench,
  folder: string,
  threads: number,
  count: number,
  give: typeof pick = drop,
): Promise<Measured> {
  const runs: Run[] = [];
  while (runs.length < count) runs.push(await once(bench, folder, threads, give));
  const median = (of: keyof Run): number =>
    percentile(
      runs.map((run) => run[of]),
      50,
    );
  const note = `${median("browser").toFixed(0)} MB in all of Chromium${count > 1 ? "" : ", one run"}`;
  const [seconds, megabytes] = [median("seconds"), median("page")];
  return { interface: "browser", threads, seconds, megabytes, note };
}

/** From the click on Extract to the table of results, in a fresh browser. Every file is read in that time. */
async function once(
  bench: Bench,
  folder: string,
  workers: number,
  give: typeof pick,
): Promise<Run> {
  const page = await bench.appAlone();
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  // The pool has a worker for each core.
  await page.evaluate(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    workers,
  );
  const peaks = await watchMegabytes(page);
  await button("Study").click();
  await button("Choose a folder").waitFor();
  await give(page, join(folder, "scans"));
  await page.getByLabel("Steps").getByText("Features", { exact: true }).click();
  await page.getByLabel("Preset").selectOption({ label: "PyRadiomics" });
  await page.getByText("107 features of each mask").waitFor();
  await page.locator(".study-progress").waitFor({ state: "detached" });

  const seconds = await button(/^Extract \d/).evaluate((extract: HTMLElement) => {
    const start = performance.now();
    extract.click();
    return new Promise<number>((resolve) => {
      const look = (): unknown =>
        document.querySelector("[role=tablist]") && resolve((performance.now() - start) / 1000);
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
    });
  });
  const megabytes = peaks();
  await page.context().close();
  return { seconds, ...megabytes };
}

function inCli(bench: Bench, folder: string, threads: number, runs: number): Measured {
  const [features, env] = [join(folder, "features.csv"), { RAYON_NUM_THREADS: String(threads) }];
  const batch = ["batch", join(folder, "cases.csv"), "--preset", "pyradiomics", "-o", features];
  const seconds =
    timeProcess(bench.cli, batch, env, runs) + timeProcess(bench.cli, ["icc", features], env, runs);
  const limited = ["env", `RAYON_NUM_THREADS=${threads}`, bench.cli, ...batch];
  const [megabytes = Number.NaN] = python<number>("peak_memory.py", limited);
  return { interface: "cli", threads, seconds, megabytes };
}
