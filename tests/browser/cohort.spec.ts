// Where a study's files and results come from: the user's folder, and the browser's storage.

import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { ballScan } from "./annotator.ts";
import { cohortFolder, exportedText, extract, openStudyScreen, rowsOf } from "./studies.ts";
import { button, downloaded, drop, expect, realData, scratchFile, test } from "./support.ts";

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
  const folder = cohortFolder("cohort", { masks: ["reader1"] });
  for (let count = 0; count < 2000; count++) scratchFile(`cohort/notes/${count}.pdf`, "");
  await openStudyScreen(page);
  await drop(page, folder);
  await expect(page.getByText("3 cases of 3 patients, with 3 masks")).toBeVisible();
  await expect(page.locator(".study-progress")).toHaveCount(0);
  cpSync(join(folder, "case-1/image.nrrd"), join(folder, "case-3/image.nrrd"));
  rmSync(join(folder, "case-2/image.nrrd"));
  await extract(page, "PyRadiomics");
  expect(await exportedText(page, /^Features of/)).toContain(
    "cohort/case-2/image.nrrd: it was moved or removed",
  );
  const [first, , third] = await column(page, "original_firstorder_Mean");
  expect([Math.round(Number(first)), third]).toEqual([30, first]);

  ballScan("cohort/case-2/image.nrrd", { seed: 2 });
  await button(page, "Features").click();
  await button(page, "Extract 1 case").click();
  await page.getByRole("tab", { name: "Summary" }).waitFor();
  await expect
    .poll(async () => (await column(page, "original_firstorder_Mean")).map(Number).map(Math.round))
    .toEqual([30, 30, 30]);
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
  const [mean] = await column(page, "original_firstorder_Mean");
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
