import type { Page } from "@playwright/test";
import { TOOLS } from "../../web/annotate/tools/catalogue.ts";
import { ballScan, drag, measured, open, volume } from "./annotator.ts";
import { expectAccessible } from "./axe.ts";
import { step } from "./studies.ts";
import { button, downloaded, expect, test } from "./support.ts";

/** Presses Tab until the control with this name has the focus. */
async function tabTo(page: Page, name: string) {
  const focusedName = () =>
    (document.activeElement.ariaLabel ?? document.activeElement.textContent).trim();
  for (let presses = 0; presses < 400; presses += 1) {
    await page.keyboard.press("Tab");
    if ((await page.evaluate(focusedName)) === name) return;
  }
  throw new Error(`Tab never reaches ${name}`);
}

async function activate(page: Page, name: string) {
  await tabTo(page, name);
  await page.keyboard.press("Enter");
}

test("Annotate and its dialogs have no serious findings", async ({ page }) => {
  await page.goto("./");
  await button(page, "Try an example").waitFor();
  await expectAccessible(page);
  await open(page, ballScan("ball.nrrd"), ballScan("truth.nrrd", { isMask: true }));
  await measured(page);
  await page.getByLabel("Show simulated readers").check();
  await page.locator(".feature button").first().click();
  await button(page, "3D view").click();
  await drag(page, "axial", [-90, 0], [90, 0]);
  await button(page, "Refine").click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  for (const dialog of ["Export", "Keys and mouse", "Privacy"]) {
    await button(page, dialog).click();
    await page.getByRole("dialog").waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
});

test("Study and Model have no serious findings, and work by keyboard", async ({ page }) => {
  await page.goto("./");
  await button(page, "Try an example").waitFor();
  await activate(page, "Study");
  await button(page, "Try an example study").waitFor();
  await expectAccessible(page);
  await activate(page, "Try an example study");
  await page.getByRole("tab", { name: "Summary" }).waitFor({ timeout: 150_000 });
  for (const tab of await page.getByRole("tab").all()) {
    await tab.press("Enter");
    await expect(tab).toHaveAttribute("aria-selected", "true");
    await expectAccessible(page);
  }
  for (const name of ["Cohort", "Readers", "Features"]) {
    await activate(page, await step(page, name).textContent());
    await expect(step(page, name)).toHaveAttribute("aria-current", "step");
    await expectAccessible(page);
  }

  await activate(page, "Model");
  await expect(button(page, "Build and validate")).toBeEnabled();
  for (const group of await page.locator("details:not([open]) > summary").elementHandles())
    await group.press("Enter");
  await expectAccessible(page);
  await activate(page, "Build and validate");
  await page.getByLabel("Verdict").waitFor();
  await expectAccessible(page);
  await activate(page, "Explore");
  await page.getByRole("figure").first().waitFor();
  await expectAccessible(page);
});

test("the panels work by keyboard alone", async ({ page }) => {
  await page.goto("./");
  await open(page, ballScan("ball.nrrd"), ballScan("truth.nrrd", { isMask: true }));
  for (const { key, label, help } of Object.values(TOOLS)) {
    await page.keyboard.press(key === key.toLowerCase() ? key : `Shift+${key}`);
    await expect(page.locator(".options-bar strong")).toHaveText(label);
    await expect(page.locator(".options-bar .help")).toHaveText(help);
  }
  const before = await volume(page).innerText();
  await activate(page, "Refine");
  await activate(page, "MarginM");
  await page.locator(".preview-bar strong").waitFor();
  await activate(page, "Accept Enter");
  await expect(volume(page)).not.toHaveText(before);
  await activate(page, "More for truth");
  await activate(page, "Lock");
  await expect(page.getByLabel("Locked")).toBeVisible();
  await tabTo(page, "Search features");
  await page.keyboard.type("kurtosis");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".feature-facts")).toBeVisible();
  await activate(page, "Export");
  expect(await downloaded(page, () => activate(page, "CSV"))).toMatch(/features\.csv$/);
});
