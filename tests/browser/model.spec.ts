import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { ballScan, drag, open } from "./annotator.ts";
import { cohortFolder, extract, fill, modelTheExample, openStudyScreen, step } from "./studies.ts";
import {
  button,
  choose,
  cli,
  downloaded,
  drop,
  expect,
  realData,
  scratchFile,
  test,
} from "./support.ts";

const select = (page: Page, label: string, option: string) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: option });
const figure = (page: Page, name: string) =>
  page.getByRole("figure", { name, exact: true }).locator("svg");
const verdict = (page: Page) => page.getByLabel("Verdict");
const group = (page: Page, title: string) => page.locator("summary", { hasText: title }).click();

async function openTables(page: Page, ...paths: string[]) {
  await page.goto("./");
  await button(page, "Model").click();
  await page.getByText("Do the features predict anything?").waitFor();
  await drop(page, ...paths);
}

async function saved(page: Page, item: string) {
  await button(page, "Save").click();
  return downloaded(page, () => button(page, item).click());
}

/** Uniform noise in `f0` onwards, but for `f0`, which follows the outcome `ill`. */
function table(name: string, { rows = 60, features = 8, prefix = "p", seed = 1 } = {}) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const columns = Array.from({ length: features }, (_, at) => at);
  const lines = Array.from({ length: rows }, (_, row) => {
    const values = columns.map((at) => (random() + (at ? 0 : (row % 2) * 0.8)).toFixed(5));
    const days = Math.round(100 + 900 * random() * (2 - Number(values[0])));
    return `${prefix}${row},${row % 2 ? "yes" : "no"},${days},${row % 3 ? "F" : "M"},${(1 + random()).toFixed(2)},${values}`;
  });
  return scratchFile(
    name,
    [`patient,ill,survival_days,sex,volume,${columns.map((at) => `f${at}`)}`, ...lines].join("\n"),
  );
}

test("the LIDC folder and its nodules.csv give a ROC curve, a report and a score for a new biopsy", async ({
  page,
}) => {
  await openStudyScreen(page);
  await drop(page, realData("cases/lidc"));
  await extract(page, "PyRadiomics");
  await button(page, "Model").click();
  await page.getByText("Study features").waitFor();
  await drop(page, realData("cases/lidc/nodules.csv"));
  await select(page, "Outcome", "label_malignant");
  await expect(page.locator(".headlines")).toContainText(/168 patients212 lesions130 with/);
  await button(page, "Build and validate").click();

  await expect(verdict(page)).toContainText(
    "better than chance, but not clearly better than volume alone",
  );
  const legend = await figure(page, "ROC curve").textContent();
  // scikit-learn gives 0.90 and 0.89.
  expect(Math.abs(Number(legend.match(/Random forest, AUC (0\.\d\d)/)[1]) - 0.9)).toBeLessThan(
    0.031,
  );
  expect(Math.abs(Number(legend.match(/Volume alone, AUC (0\.\d\d)/)[1]) - 0.89)).toBeLessThan(
    0.031,
  );
  const report = readFileSync(
    await downloaded(page, () => button(page, "Save report").click()),
    "utf8",
  );
  for (const text of [
    "features are robust",
    "ROC curve",
    "Radiomics Quality Score",
    "grouped by patient",
  ]) {
    expect(report).toContain(text);
  }

  const model = await saved(page, "Fitted model");
  await page.goto("./");
  const nodule = realData("cases/lidc/LIDC-IDRI-0001_n1");
  await open(page, `${nodule}/image.nii.gz`, `${nodule}/reader1.nii.gz`);
  await drop(page, model);
  const features = scratchFile(
    "one.csv",
    cli(
      "extract",
      `${nodule}/image.nii.gz`,
      `${nodule}/reader1.nii.gz`,
      "--preset",
      "pyradiomics",
      "--modality",
      "ct",
    ),
  );
  const probability = Number(cli("score", model, features).split("\n")[1].split(",")[1]);
  expect(probability).toBeGreaterThan(0.7);
  const shown = probability > 0.99 ? ">99%" : `${(probability * 100).toFixed(0)}%`;
  await expect(page.getByLabel("Model score")).toContainText(
    `For research only${shown}probability of label_malignant = 1`,
  );
});

test("the page and the command line give the same predictions for every model", async ({
  page,
}) => {
  const path = table("cohort.csv");
  await openTables(page, path);
  await select(page, "Outcome", "ill");
  await group(page, "Clinical covariates");
  await page.getByLabel("sex").check();
  await button(page, "Build and validate").click();
  await button(page, "Compare all 9 models").click();
  await expect(verdict(page)).toContainText("The best of 9 models is an optimistic figure");
  await expect(figure(page, "Models side by side")).toContainText("Covariates alone");
  const expected = scratchFile("cli.csv", "");
  cli(
    "model",
    path,
    "--outcome",
    "ill",
    "--covariates",
    "sex",
    "--compare",
    "--predictions",
    expected,
  );
  expect(readFileSync(await saved(page, "Predictions as CSV"), "utf8")).toBe(
    readFileSync(expected, "utf8"),
  );

  await button(page, "Explore").click();
  for (const [view, title] of [
    ["Outcome", "Each feature against the outcome"],
    ["Correlation", "Correlation matrix"],
    ["Heat map", "Clustered heat map"],
    ["Components and clusters", "k-means clusters"],
  ]) {
    await button(page, view).click();
    await expect(figure(page, title)).toBeVisible();
  }
});

test("an external cohort stays locked until it is opened, and permutations add a p-value", async ({
  page,
}) => {
  await openTables(page, table("ours.csv"));
  await select(page, "Outcome", "ill");
  await group(page, "Models");
  await select(page, "Main model", "Naive Bayes");
  await group(page, "Validation");
  await choose(
    page,
    () => button(page, "Add an external cohort…").click(),
    table("theirs.csv", { prefix: "q", seed: 7 }),
  );
  await page.getByText("more patients in the test set").waitFor();
  await button(page, "Build and validate").click();
  await expect(verdict(page)).toContainText("still locked");
  await button(page, "Permutation test").click();
  await expect(page.getByText("99 shuffled outcomes: p = 0.010")).toBeVisible();
  await button(page, "Open the test set").click();
  await expect(figure(page, "ROC curve on the test set")).toBeVisible();

  await fill(page, "Folds", "4");
  await expect(page.getByText("The settings have changed")).toBeVisible();
  await button(page, "Build and validate").click();
  await expect(verdict(page)).toContainText("no longer an independent test");
});

test("survival and a measurement get their own figures, and users’ text stays text", async ({
  page,
}) => {
  const text = readFileSync(table("plain.csv"), "utf8").replace("f0", "<img src=x>");
  await openTables(page, scratchFile("cohort.csv", text));
  await select(page, "Outcome", "survival_days");
  await button(page, "Build and validate").click();
  await expect(figure(page, "Predicted and observed")).toBeVisible();
  await select(page, "Outcome", "ill");
  await select(page, "Follow-up time", "survival_days");
  await button(page, "Build and validate").click();
  await expect(page.getByRole("figure", { name: "Kaplan-Meier curves" })).toContainText(
    "Log-rank p",
  );
  await page.goto(
    pathToFileURL(await downloaded(page, () => button(page, "Save report").click())).href,
  );
  await expect(page.getByRole("cell", { name: "<img src=x>" })).toBeVisible();
  await expect(page.locator("script, img")).toHaveCount(0);
});

test("a bad table or request is named, and a long validation can be cancelled", async ({
  page,
}) => {
  const lines = readFileSync(table("good.csv"), "utf8").split("\n");
  await openTables(
    page,
    scratchFile("cohort.csv", lines.with(4, lines[4].replace(/[^,]*$/, "high")).join("\n")),
  );
  await select(page, "Outcome", "ill");
  await expect(page.getByRole("alert")).toContainText('row 5, column "f7": "high" is not a number');
  await expect(button(page, "Build and validate")).toBeDisabled();

  await drop(page, table("mended/cohort.csv", { rows: 400, features: 200 }));
  await group(page, "Validation");
  await fill(page, "Folds", "401");
  await button(page, "Build and validate").click();
  await expect(page.getByRole("alert")).toContainText("more folds (401) than patients (400)");
  await fill(page, "Folds", "400");
  await button(page, "Build and validate").click();
  await expect(page.locator(".task progress[value]")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(button(page, "Build and validate")).toBeEnabled();
  await expect(verdict(page)).toHaveCount(0);
});

test("the example study’s model follows the brush, and refuses another modality", async ({
  page,
}) => {
  await page.goto("./");
  await modelTheExample(page);
  await button(page, "Score a biopsy").click();
  await page.getByText("A digital biopsy in seconds").waitFor();
  await open(page, ballScan("ball.nrrd"));
  const panel = page.getByLabel("Model score");
  await expect(panel).toContainText("Mark a lesion");
  await page.keyboard.press("b");
  await drag(page, "axial", [-10, 0], [10, 0]);
  await expect(panel).toContainText(/\d%probability of outcome/);
  await button(page, "MR").click();
  await expect(panel).toContainText("This model is for CT");
});

test("a stored study reaches the Model screen, and the example asks before replacing it", async ({
  page,
}) => {
  await openStudyScreen(page);
  await drop(page, cohortFolder("cohort", { masks: ["reader1", "reader2"] }));
  await step(page, "Features").waitFor();
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.goto("./");
  await button(page, "Model").click();
  await button(page, "Try the example study").click();
  await page.getByRole("dialog", { name: "Save the open study first?" }).waitFor();
  await page.keyboard.press("Escape");

  await button(page, "Study").click();
  await drop(page, cohortFolder("cohort", { masks: ["reader1", "reader2"] }));
  await extract(page, "Digital biopsy");
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await page.goto("./");
  await button(page, "Model").click();
  await expect(page.getByText("Study features").first()).toBeVisible();
});
