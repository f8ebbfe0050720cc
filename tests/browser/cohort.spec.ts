// Where a study's files and results come from: the user's folder, and the browser's storage.

import { cpSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { BALL, ballScan } from "./annotator.ts";
import {
  cohortFolder,
  exportedText,
  extract,
  openStudyScreen,
  organise,
  rowsOf,
  sitDown,
  step,
} from "./studies.ts";
import { button, downloaded, drop, expect, realData, scratchFile, test } from "./support.ts";

const MEAN = "original_firstorder_Mean";

async function checked(page: Page) {
  await expect(page.getByRole("row", { name: /case-3/ })).toContainText(BALL.size.join(" × "));
}

async function column(page: Page, name: string) {
  const csv = await exportedText(page, /^Features of/);
  const at = csv.split("\n")[0].trim().split(",").indexOf(name);
  return rowsOf(csv).map((row) => row[at]);
}

/** Overwrites the stored study's first parcel of results, or else the study itself. */
async function spoilStorage(page: Page, part: "parcel" | "study") {
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.evaluate(async (part) => {
    const settled = (request) =>
      new Promise<never>((done) => (request.onsuccess = () => done(request.result)));
    const database: IDBDatabase = await settled(indexedDB.open("trephine-study"));
    const store = database.transaction("studies", "readwrite").objectStore("studies");
    const [, study, parcel] = await settled(store.getAllKeys());
    const junk = new Blob(["junk"]);
    if (part === "parcel") store.put(junk, parcel);
    else store.put({ text: junk, attached: new Map() }, study);
    await new Promise((done) => (store.transaction.oncomplete = done));
  }, part);
}

test("of a large folder, each file is read as it is when its turn comes", async ({ page }) => {
  const folder = cohortFolder("cohort", { masks: ["reader1", "reader2"] });
  for (let count = 0; count < 2000; count++) scratchFile(`cohort/notes/${count}.pdf`, "");
  await openStudyScreen(page);
  await drop(page, folder);
  await checked(page);
  cpSync(join(folder, "case-1/image.nrrd"), join(folder, "case-3/image.nrrd"));
  rmSync(join(folder, "case-2/reader2.nrrd"));
  await extract(page, "PyRadiomics");
  expect(await exportedText(page, /^Features of/)).toMatch(/case-2\/reader2.nrrd: .* removed/);
  const [first, , second, lost, third] = await column(page, MEAN);
  expect([Math.round(Number(second)), lost, third]).toEqual([30, "", first]);

  ballScan("cohort/case-2/reader2.nrrd", { isMask: true });
  await step(page, "Features").click();
  await button(page, "Try the failed cases again").click();
  await page.getByRole("tab", { name: "Summary" }).waitFor();
  await expect.poll(async () => (await column(page, MEAN))[3]).toBe(second);
});

test("cases that failed while their folder was away can be tried again", async ({ page }) => {
  const folder = cohortFolder("cohort", { masks: ["reader1"] });
  await openStudyScreen(page);
  await drop(page, folder);
  await checked(page);
  renameSync(folder, `${folder}-away`);
  await step(page, "Features").click();
  await page.getByLabel("Preset").selectOption({ label: "PyRadiomics" });
  await button(page, "Extract 3 cases").click();
  await expect(page.locator(".problem")).toHaveCount(3);
  renameSync(`${folder}-away`, folder);
  await button(page, "Try the failed cases again").click();
  await page.getByRole("tab", { name: "Summary" }).waitFor();
  expect((await column(page, MEAN)).map((mean) => Math.round(Number(mean)))).toEqual([30, 30, 30]);
});

test("a renamed or copied folder is the same cohort, and another with the same names is not", async ({
  page,
}) => {
  const [folder, other] = ["cohort", "other"].map((name) =>
    cohortFolder(name, { masks: ["reader1"] }),
  );
  for (const seed of [1, 2, 3]) ballScan(`other/case-${seed}/image.nrrd`, { seed: 10 + seed });
  await openStudyScreen(page);
  await drop(page, folder);
  await checked(page);
  renameSync(folder, `${folder}-renamed`);
  cpSync(`${folder}-renamed`, `${folder}-copy`, { recursive: true });
  for (const [path, cases] of [
    [`${folder}-renamed`, 3],
    [`${folder}-copy`, 3],
    [other, 6],
  ]) {
    await step(page, "Features").click();
    await drop(page, path as string);
    await expect(page.getByText(new RegExp(`^${cases} cases of \\d patients`))).toBeVisible();
  }
  await extract(page, "PyRadiomics");
  expect(new Set(await column(page, MEAN)).size).toBe(6);
});

test("a study that is opened does not take the last one's files for its own", async ({ page }) => {
  await openStudyScreen(page);
  await drop(page, cohortFolder("first/scans", { masks: ["reader1"] }));
  await extract(page, "PyRadiomics");
  const file = await downloaded(page, () => button(page, "Save study").click());
  await button(page, "Close").click();
  await drop(page, cohortFolder("second/scans", { masks: ["reader1"] }));
  await checked(page);
  await drop(page, file);
  await button(page, "Discard it").click();
  await expect(page.getByText("folder again to view or extract 3 cases")).toBeVisible();
});

test("a folder that is dropped again has its changed files left out, and its new ones offered", async ({
  page,
}) => {
  const folder = cohortFolder("cohort", { masks: ["reader1"] });
  await openStudyScreen(page);
  await drop(page, folder);
  await extract(page, "PyRadiomics");
  const before = await column(page, MEAN);
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  ballScan("cohort/case-1/image.nrrd", { seed: 2 });
  ballScan("cohort/case-4/image.nrrd", { seed: 4 });
  scratchFile("cohort/notes.docx", "Notes");

  await openStudyScreen(page);
  await drop(page, folder);
  await expect(page.getByText("The files of 1 case have other sizes or dates")).toBeVisible();
  await expect(page.getByText("has 1 scan or mask that the study does not use")).toBeVisible();
  await step(page, "Results").click();
  await expect.poll(() => column(page, MEAN)).toEqual(before.slice(1));
  await button(page, "Add to the study").click();
  await expect(page.getByText("4 cases of 4 patients")).toBeVisible();
  await step(page, "Results").click();
  await button(page, "Extract again").click();
  await expect.poll(() => column(page, MEAN)).toEqual([before[1], ...before.slice(1)]);
  await expect(
    page.getByText("with the very scan and masks of another: 1 case (case-2)"),
  ).toBeVisible();
});

test("after a reload, the folder is asked for even if no scan had been read", async ({ page }) => {
  await openStudyScreen(page);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      if (message[0].name !== "checkCases") post.apply(this, message);
    };
  });
  await drop(page, cohortFolder("cohort", { masks: ["reader1"] }));
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await openStudyScreen(page);
  await expect(page.getByText("folder again to view or extract 3 cases")).toBeVisible();
});

test("a reader whose folder was away is told so, and can go on", async ({ page }) => {
  const folder = cohortFolder("copy");
  await sitDown(page, await organise(page), "Reader A", folder);
  await expect(button(page, "Start: All cases")).toBeEnabled();
  renameSync(folder, `${folder}-away`);
  await button(page, "Start: All cases").click();
  await expect(page.getByText(/3 scans of yours cannot be read.* moved/)).toBeVisible();
  renameSync(`${folder}-away`, folder);
  await button(page, "Try again").click();
  await expect(page.locator(".volume")).toHaveText("empty");
});

test("compressed series are extracted, though a worker must first fetch the decoders", async ({
  page,
}) => {
  const expected = JSON.parse(readFileSync(realData("formats/expected.json"), "utf8"));
  const { origin, direction, sum } = expected["dicom/mr_jpegls"];
  const header = `NRRD0004
type: uchar
space: LPS
sizes: 256 256 4
space directions: ${direction.map((axis) => `(${axis})`).join(" ")}
space origin: (${origin})
encoding: raw

`;
  const voxels = 256 * 256 * 4;
  const whole = Buffer.concat([Buffer.from(header), Buffer.alloc(voxels, 1)]);
  const mask = scratchFile("cohort/p1/mask.nrrd", whole);
  cpSync(realData("formats/dicom/mr_jpegls"), join(mask, "../mr"), { recursive: true });
  await openStudyScreen(page);
  await drop(page, join(mask, "../.."));
  await extract(page, "PyRadiomics");
  const [mean] = await column(page, MEAN);
  expect(Number(mean)).toBeCloseTo(sum / voxels, 9);
});

test("results that storage has spoilt are extracted again", async ({ page }) => {
  const folder = cohortFolder("cohort", { masks: ["reader1", "reader2"] });
  await openStudyScreen(page);
  await drop(page, folder);
  await extract(page, "PyRadiomics");
  const features = await exportedText(page, /^Features of/);
  await spoilStorage(page, "parcel");

  await openStudyScreen(page);
  await expect(page.getByRole("alert")).toContainText(/features of \d cases? cannot be read/);
  await drop(page, folder);
  await extract(page, "PyRadiomics");
  await expect.poll(() => exportedText(page, /^Features of/)).toBe(features);
});

test("a study that storage has spoilt is reported, and its file opens", async ({ page }) => {
  await openStudyScreen(page);
  await drop(page, cohortFolder("cohort"));
  const file = await downloaded(page, () => button(page, "Save study").click());
  await spoilStorage(page, "study");

  await openStudyScreen(page);
  await expect(page.getByRole("alert")).toContainText("storage cannot be read");
  await drop(page, file);
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await openStudyScreen(page);
  await expect(page.getByText("3 cases of 3 patients")).toBeVisible();
});
