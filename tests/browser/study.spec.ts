import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { drag } from "./annotator.ts";
import {
  cohortFolder,
  exportedText,
  extract,
  fill,
  openStudyScreen,
  organise,
  paintCase,
  rowsOf,
  sitDown,
  step,
} from "./studies.ts";
import { button, downloaded, drop, expect, realData, scratchFile, test } from "./support.ts";

test("the LIDC folder gives the ICCs of PyRadiomics with pingouin", async ({ page }) => {
  await openStudyScreen(page);
  await drop(page, realData("cases/lidc"));
  await expect(page.getByText("212 cases of 168 patients, with 848 masks")).toBeVisible();
  await extract(page, "PyRadiomics");
  const ours = new Map(
    rowsOf(await exportedText(page, /^ICCs/)).map(([, feature, form, ...values]) => [
      `${feature} ${form}`,
      values,
    ]),
  );
  const expected = rowsOf(readFileSync(realData("expected/lidc_icc.csv"), "utf8"));
  expect(expected).toHaveLength(6 * 107);
  const errors = expected.flatMap(([feature, form, ...values]) =>
    values.map((value, at) =>
      Math.abs(Number(value) - Number.parseFloat(ours.get(`${feature} ${form}`)[at])),
    ),
  );
  expect(Math.max(...errors)).toBeLessThan(1e-6);

  await page.getByRole("tab", { name: "Overlap" }).click();
  await page
    .getByLabel("Overlap case by case", { exact: true })
    .locator("button.link")
    .first()
    .click();
  await expect(page.locator(".segments li")).toHaveCount(4);
  await button(page, "Back to the study").click();
  const report = readFileSync(
    await downloaded(page, () => button(page, "Save the report").click()),
    "utf8",
  );
  expect(report).toContain("81 of 107 features are robust");
  expect(report).not.toContain("data:image");
});

test("two readers in their own browsers take a study from its file to its report", async ({
  page,
  browser,
}) => {
  const studyFile = await organise(page, () => button(page, "Add a question").click());
  const readingFiles = [];
  for (const [name, length] of [
    ["=1+1", 10],
    ["<b>", 14],
  ] as const) {
    const desk = await (await browser.newContext()).newPage();
    // Their copies have other names, so only the fingerprints can find them.
    const scans = cohortFolder(`copy-${length}`, { prefix: "anonymous" });
    await sitDown(desk, studyFile, name, scans);
    await button(desk, "Start: All cases").click();
    for (const number of [1, 2, 3]) {
      await paintCase(desk, number, length + 6 * number);
      await expect(button(desk, /One-drag/)).toHaveCount(0);
      await button(desk, "Yes").click();
      if (number === 2) {
        const volume = await desk.locator(".volume").textContent();
        await expect(desk.getByText("Saved in this browser")).toBeVisible();
        await openStudyScreen(desk);
        await drop(desk, scans);
        await button(desk, "Continue: All cases").click();
        await expect(desk.locator(".volume")).toHaveText(volume);
        await expect(desk.locator(".task")).toHaveCount(0);
      }
      await desk.keyboard.press("n");
    }
    await expect(button(desk, "Review: All cases")).toBeVisible();
    readingFiles.push(await downloaded(desk, () => button(desk, "Save reading file").click()));
    await desk.context().close();
  }

  const text = readFileSync(readingFiles[0], "utf8");
  await drop(page, scratchFile("changed.trephine-reading", text.replace('"Yes"', '"No"')));
  await expect(page.getByRole("alert")).toContainText("damaged or edited");
  await drop(page, ...readingFiles);
  await expect(page.getByRole("img", { name: /^Painted in .*Spiculated: Yes/ })).toHaveCount(6);
  await drop(page, readingFiles[0]);
  await expect(page.getByText("0 readings added, 3 already here")).toBeVisible();

  await extract(page, "Digital biopsy");
  const readings = rowsOf(await exportedText(page, /^Times/));
  expect(new Set(readings.map((row) => `${row[4]} ${row[8]} ${row[11]}`))).toEqual(
    new Set(["'=1+1 brush Yes", "<b> brush Yes"]),
  );
  const iccs = await exportedText(page, /^ICCs/);
  const report = await downloaded(page, () => button(page, "Save the report").click());
  const merged = await downloaded(page, () => button(page, "Save study").click());

  const other = await (await browser.newContext()).newPage();
  await openStudyScreen(other);
  await drop(other, merged);
  expect(await exportedText(other, /^ICCs/)).toBe(iccs);
  await other.goto(pathToFileURL(report).href);
  await expect(other.getByRole("cell", { name: "<b>", exact: true }).first()).toBeVisible();
  await expect(other.getByText("3 cases of 3 patients were segmented by 2 readers")).toBeVisible();
  await expect(other.locator("script, link, [src]")).toHaveCount(0);
  await other.context().close();
});

test("a changed reading is a conflict, and a skip keeps its reason", async ({ page }) => {
  await organise(page);
  const skipFirstCase = async (start: string, reason: string) => {
    await button(page, "Read the cases yourself").click();
    await fill(page, "Your name", "Reader A");
    await button(page, `${start}: All cases`).click();
    if (start === "Continue") {
      await expect(page.locator(".task")).toHaveCount(0);
      await button(page, "Previous case").click();
    }
    await page.getByRole("heading", { name: "Case 1 of 3" }).waitFor();
    await button(page, "Skip").click();
    await page.getByLabel("Reason").fill(reason);
    await button(page, "OK").click();
    await page.getByRole("heading", { name: "Case 2 of 3" }).waitFor();
    await button(page, "Pause").click();
    await button(page, "Add them to my study").click();
  };
  await skipFirstCase("Start", "Blurred");
  await skipFirstCase("Continue", "No lesion");
  await expect(page.getByRole("img", { name: "In conflict. Skipped: Blurred" })).toBeVisible();
  await button(page, "Use the new").click();
  await expect(page.getByRole("img", { name: "Skipped: No lesion", exact: true })).toBeVisible();
});

test("a failed case keeps its reason, and only what changed is extracted again", async ({
  page,
}) => {
  const folder = cohortFolder("cohort", { masks: ["reader1", "reader2"] });
  scratchFile("cohort/case-2/reader2.nrrd", "NRRD0004\nnothing");
  await openStudyScreen(page);
  await drop(page, folder);
  await expect(page.getByRole("row", { name: /case-2/ })).toContainText(
    "reader2: cohort/case-2/reader2.nrrd",
  );
  await extract(page, "Digital biopsy");
  await expect(page.getByRole("row", { name: /^Between readers 2 2 1 / })).toBeVisible();
  expect(await exportedText(page, /^Features of/)).toContain("cohort/case-2/reader2.nrrd");

  await step(page, "Cohort").click();
  await button(page, "Correct case-1").click();
  await fill(page, "Reader of cohort/case-1/reader2.nrrd", "Reader C");
  await button(page, "Apply").click();
  await step(page, "Features").click();
  await expect(button(page, "Extract 1 case")).toBeEnabled();
});

test("results come back after a reload and from their file, and old ones are not kept", async ({
  page,
}) => {
  const storedRecords = () =>
    page.evaluate(async () => {
      const settled = (request) =>
        new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database: IDBDatabase = await settled(indexedDB.open("trephine-study"));
      return settled(database.transaction("studies").objectStore("studies").count());
    });
  const features = async () => {
    await step(page, "Results").click();
    await expect(page.getByText("Saved in this browser")).toBeVisible();
    return exportedText(page, /^Features of/);
  };
  await openStudyScreen(page);
  await drop(page, cohortFolder("cohort", { masks: ["reader1", "reader2"] }));
  await extract(page, "PyRadiomics");
  const [first, records] = [await features(), await storedRecords()];
  await extract(page, "Digital biopsy");
  await expect.poll(features).not.toBe(first);
  const second = await features();
  expect(rowsOf(second)).toHaveLength(6);
  expect(await storedRecords()).toBe(records);

  await openStudyScreen(page);
  expect(await features()).toBe(second);
  const file = await downloaded(page, () => button(page, "Save study").click());
  await button(page, "Close").click();
  await drop(page, file);
  expect(await features()).toBe(second);
});

test("a second tab and a full disk lose nothing", async ({ page, context }) => {
  await organise(page);
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  const second = await context.newPage();
  await openStudyScreen(second);
  await step(second, "Readers").click();
  await fill(page, "Title", "First");
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await fill(second, "Title", "Second");
  await expect(second.getByRole("alert")).toContainText("Another tab has saved");
  const rescued = (tab: typeof page) =>
    downloaded(tab, () =>
      tab.getByRole("alert").getByRole("button", { name: "Save study" }).click(),
    );
  expect(readFileSync(await rescued(second), "utf8")).toContain('"title":"Second"');

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await fill(page, "Title", "Third");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(readFileSync(await rescued(page), "utf8")).toContain('"title":"Third"');
  await openStudyScreen(page);
  await expect(page.locator(".scan-name")).toHaveText("First");
});

test("a study that storage has lost is not called saved", async ({ page, context }) => {
  const state = page.locator(".save-state");
  await organise(page);
  await fill(page, "Title", "First");
  await expect(state).toHaveText("Saved in this browser");
  await button(page, "Privacy").click();
  await button(page, "Erase everything…").click();
  await button(page, "Erase").click();
  await expect(state).toHaveText("Not saved");
  await page.keyboard.press("Escape");
  await fill(page, "Title", "Second");
  await expect(state).toHaveText("Saved in this browser");

  const second = await context.newPage();
  await openStudyScreen(second);
  await button(second, "Close").click();
  await button(second, "Discard it").click();
  await expect(async () => {
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(state).toHaveText("Not saved", { timeout: 500 });
  }).toPass();
});

test("erasing storage takes no case out of an open reading", async ({ page, baseURL }) => {
  const studyFile = await organise(page);
  await sitDown(page, studyFile, "Reader A", cohortFolder("copy"));
  await button(page, "Start: All cases").click();
  await paintCase(page, 1, 20);
  await page.keyboard.press("n");
  await paintCase(page, 2, 20);
  await button(page, "Privacy").click();
  await button(page, "Erase everything…").click();
  await button(page, "Erase").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("n");
  await paintCase(page, 3, 20);
  await page.keyboard.press("n");
  await expect(button(page, "Review: All cases")).toBeVisible();
  await expect(page.locator(".save-state")).toHaveText("Saved in this browser");
  const browserSettings = await page.context().newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await browserSettings.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await expect(page.locator(".save-state")).toHaveText("Not saved");
  const file = await downloaded(page, () => button(page, "Save reading file").click());
  expect(JSON.parse(readFileSync(file, "utf8")).content.entries).toHaveLength(3);
});

test("the example study has every table and figure of the paper", async ({ page }) => {
  await openStudyScreen(page);
  await button(page, "Try an example study").click();
  await page.getByRole("tab", { name: "Biopsy against reference" }).click({ timeout: 150_000 });
  const save = (format: string) =>
    downloaded(page, () => button(page, `Save Ranked ICCs under erosion as ${format}`).click());
  expect(readFileSync(await save("SVG"), "utf8")).toContain("Erosion 1.5 mm");
  expect(
    readFileSync(await save("PNG"))
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");
  const counts = await downloaded(page, () =>
    button(page, /^Save Features above .* as CSV/).click(),
  );
  expect(rowsOf(readFileSync(counts, "utf8")).map((row) => row.length)).toEqual([8, 8, 8, 8, 8]);

  await page
    .getByLabel("The most robust features", { exact: true })
    .locator("button.link")
    .first()
    .click();
  await page
    .getByRole("figure", { name: "Bland-Altman" })
    .locator("circle")
    .first()
    .click({ force: true, delay: 100 });
  await expect(page.locator(".segments li")).toHaveCount(8);
  await button(page, "Back to the study").click();
  await page.keyboard.press("Escape");

  const report = readFileSync(
    await downloaded(page, () => button(page, "Save the report").click()),
    "utf8",
  );
  const titles = [
    "A typical biopsy",
    "Overlap of the biopsy with the reference",
    "Overlap under erosion",
    "Overlap under dilation",
    "Ranked ICCs under erosion",
    "Ranked ICCs under dilation",
    "Features above thresholds of agreement",
    "ICCs of intensity features",
    "ICCs of texture features",
    "The most robust features",
    "Time per case",
    "Feature settings",
  ];
  expect(titles.filter((title) => !report.includes(`. ${title}.`))).toEqual([]);
});

test("the key for the next case waits for a biopsy that is still being worked out", async ({
  page,
}) => {
  await organise(page, () => page.getByLabel("Every tool").check());
  await button(page, "Read the cases yourself").click();
  await fill(page, "Your name", "Reader A");
  await button(page, "Start: All cases").click();
  await page.getByRole("heading", { name: "Case 1 of 3" }).waitFor();
  await expect(page.locator(".task")).toHaveCount(0);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      setTimeout(() => post.apply(this, message), message[0].name === "assist" ? 500 : 0);
    };
  });
  await page.keyboard.press("d");
  await drag(page, "axial", [-90, 0], [90, 0]);
  await page.keyboard.press("n");
  await page.getByRole("heading", { name: "Case 2 of 3" }).waitFor();
  await expect(page.locator(".task")).toHaveCount(0);
  await button(page, "Previous case").click();
  await expect(page.locator(".volume")).toHaveText(/^[34]\.\d\d cm³$/);
});
