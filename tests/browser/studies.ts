// The Study screen, as an organiser and a reader drive it.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { ballScan, drag } from "./annotator.ts";
import { button, downloaded, drop, expect } from "./support.ts";

export async function openStudyScreen(page: Page) {
  await page.goto("./");
  await button(page, "Study").click();
  await page.locator(".study, .desk, :text('Which features can you trust?')").waitFor();
}

/** A step's button, whose name goes on with the step's state. */
export function step(page: Page, name: string) {
  return button(page, new RegExp(`^${name} `)).and(page.locator("nav *"));
}

/** A folder of three scans, each with the masks of these names. */
export function cohortFolder(name: string, { masks = [] as string[], prefix = "case" } = {}) {
  const scans = [1, 2, 3].map((seed) => {
    for (const mask of masks) ballScan(`${name}/${prefix}-${seed}/${mask}.nrrd`, { isMask: true });
    return ballScan(`${name}/${prefix}-${seed}/image.nrrd`, { seed });
  });
  return dirname(dirname(scans[0]));
}

export async function fill(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Tab");
}

export async function extract(page: Page, preset: string) {
  await step(page, "Features").click();
  await page.getByLabel("Preset").selectOption({ label: preset });
  await button(page, /^Extract [1-9]/).click();
  await page.getByRole("tab", { name: "Summary" }).waitFor();
}

export async function exportedText(page: Page, item: RegExp) {
  await button(page, "Export").click();
  return readFileSync(await downloaded(page, () => button(page, item).click()), "utf8");
}

export const rowsOf = (csv: string) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));

/** From the Model screen: the example study is generated, extracted, analysed and modelled. */
export async function modelTheExample(page: Page) {
  await button(page, "Model").click();
  await button(page, "Try the example study").click();
  await button(page, "Build and validate").click({ timeout: 150_000 });
  await page.getByRole("figure", { name: "ROC curve", exact: true }).waitFor();
}

/** An organiser's study of three scans, and the path of its study file. */
export async function organise(page: Page, setUp = async () => {}) {
  await openStudyScreen(page);
  await drop(page, cohortFolder("organiser"));
  await button(page, "Next: readers").click();
  await page.getByText("Every tool").first().click();
  await page.getByLabel("Every tool").uncheck();
  await setUp();
  return downloaded(page, () => button(page, "Save the study file").click());
}

export async function sitDown(page: Page, studyFile: string, name: string, scans: string) {
  await openStudyScreen(page);
  await drop(page, studyFile);
  await fill(page, "Your name", name);
  await drop(page, scans);
}

export async function paintCase(page: Page, number: number, length: number) {
  await page.getByRole("heading", { name: `Case ${number} of 3` }).waitFor();
  await expect(page.locator(".task")).toHaveCount(0);
  await expect(page.locator(".volume")).toHaveText("empty");
  await drag(page, "axial", [-length, 0], [length, 0]);
  await expect(page.locator(".volume")).not.toHaveText("empty");
}
