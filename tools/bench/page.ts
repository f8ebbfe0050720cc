// Driving and watching the app's own page.

import { existsSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";

/** Long enough for workers that grew large to be replaced. */
const SETTLE_MS = 3000;
const SAMPLE_MS = 50;

export async function chooseFiles(page: Page, paths: string[]): Promise<void> {
  const menu = page.getByRole("button", { name: "Open", exact: true });
  const choosing = page.waitForEvent("filechooser");
  if (await menu.isVisible()) await menu.click();
  await page.getByRole("button", { name: /^(Choose files|Scan…)/ }).click();
  await (await choosing).setFiles(paths);
  await page.locator("[data-plane=axial]").waitFor();
}

export async function middleOf(page: Page, plane: string): Promise<[number, number]> {
  const box = await page.locator(`[data-plane=${plane}]`).boundingBox();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
}

/** The resident memory of the process that holds the page and its workers, but for Chromium's own code. */
export async function rendererMegabytes(page: Page): Promise<number> {
  await page.waitForTimeout(SETTLE_MS);
  return (await memoryGauge(page))().page;
}

export interface Megabytes {
  page: number;
  /** All of Chromium's processes. Its main one holds the open files, the blobs and the storage. */
  browser: number;
}

/** Watches the memory until the function that it gives is called, which gives the peaks. */
export async function watchMegabytes(page: Page): Promise<() => Megabytes> {
  const gauge = await memoryGauge(page);
  const samples: Megabytes[] = [];
  const sampling = setInterval(() => samples.push(gauge()), SAMPLE_MS);
  const peak = (of: keyof Megabytes): number => Math.max(...samples.map((sample) => sample[of]));
  return () => {
    clearInterval(sampling);
    samples.push(gauge());
    return { page: peak("page"), browser: peak("browser") };
  };
}

async function memoryGauge(page: Page): Promise<() => Megabytes> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  return () => {
    const sizes = processes.map(({ id }) => residentMegabytes(id));
    return {
      page: Math.max(...sizes.filter((_, at) => processes[at]?.type === "renderer")),
      browser: sizes.reduce((sum, size) => sum + size),
    };
  };
}

/** 0 for a process that has ended, as Chromium's helpers do. */
function residentMegabytes(id: number): number {
  const path = `/proc/${id}/status`;
  const status = existsSync(path) ? readFileSync(path, "utf8") : "";
  const kibibytes = [...status.matchAll(/Rss(?:Anon|Shmem):\s+(\d+)/g)];
  return (kibibytes.reduce((sum, [, count]) => sum + Number(count), 0) * 1024) / 1e6;
}
