// Each fault gives a clear message, and loses no finished stroke.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { dragIn, launchOptions } from "../../tools/browser.ts";
import { BALL, ballScan, drag, measured, open, volume } from "./annotator.ts";
import { cohortFolder, openStudyScreen } from "./studies.ts";
import { button, downloaded, drop, expect, scratchFile, test } from "./support.ts";

async function start(page: Page, scan: string) {
  await page.goto("./");
  await open(page, scan);
  await page.keyboard.press("b");
}

/** Paints a line on fresh voxels, and gives the volume after it. */
async function stroke(page: Page, down: number) {
  const before = await volume(page).innerText();
  await drag(page, "axial", [-60, down], [60, down]);
  await expect(volume(page)).not.toHaveText(before);
  return volume(page).innerText();
}

test("a worker is killed in the middle of a job", async ({ page }) => {
  await start(page, ballScan("ball.nrrd"));
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (job) {
      post.call(this, job);
      if (job.name !== "extract") return;
      this.onmessage = null;
      this.terminate();
      Worker.prototype.postMessage = post;
    };
  });
  const painted = await stroke(page, 0);
  await expect(page.getByRole("alert")).toContainText("The browser stopped this step");
  await expect(volume(page)).toHaveText(painted);
  await button(page, "Try again").click();
  await measured(page);
});

test("garbage is collected in the middle of reading a cohort", async ({ page }) => {
  await openStudyScreen(page);
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  for (const worker of page.workers())
    await worker.evaluate("setInterval(() => gc({ execution: 'async' }), 1)");
  await drop(page, cohortFolder("cohort", { masks: ["a", "b", "c", "d"] }));
  await expect(page.getByRole("cell", { name: BALL.size.join(" × ") })).toHaveCount(3);
});

test("the tab is closed in the middle of a save", async ({ context }) => {
  const scan = ballScan("ball.nrrd");
  let [page, painted] = [await context.newPage(), "empty"];
  for (const down of [-120, 0, 120]) {
    await start(page, scan);
    await expect(volume(page)).toHaveText(painted);
    // Another tab's transaction holds the stores, so this save is still waiting when its tab closes.
    const blocker = await context.newPage();
    await blocker.goto("tests/browser/harness/index.html");
    await blocker.evaluate(holdStores);
    painted = await stroke(page, down);
    await expect(page.getByText("Saving…")).toBeVisible();
    await page.close();
    await blocker.close();
    page = await context.newPage();
  }
  await start(page, scan);
  await expect(volume(page)).toHaveText(painted);
});

function holdStores() {
  return new Promise((holding) => {
    indexedDB.open("trephine-work").onsuccess = ({ target }) => {
      const store = (target as IDBOpenDBRequest).result
        .transaction("headers", "readwrite")
        .objectStore("headers");
      const again = () => {
        store.count().onsuccess = () => holding(again());
      };
      again();
    };
  });
}

test("the storage is full", async ({ page, context, baseURL }) => {
  const scan = ballScan("ball.nrrd");
  const session = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await start(page, scan);
  await stroke(page, 0);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await expect(page.getByText("Not saved", { exact: true })).toBeVisible();
  const file = await downloaded(page, () => button(page, "Save work file").click());
  expect(JSON.parse(readFileSync(file, "utf8")).segments[0].runs.length).toBeGreaterThan(0);

  await stroke(page, 100);
  await drop(page, ballScan("other.nrrd", { seed: 2 }));
  await expect(page.getByRole("dialog")).toContainText("Save your work first?");
  await page.keyboard.press("Escape");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  const painted = await stroke(page, -100);
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  await start(page, scan);
  await expect(volume(page)).toHaveText(painted);
});

test("a second tab cannot overwrite the first", async ({ page, context }) => {
  const [scan, second] = [ballScan("ball.nrrd"), await context.newPage()];
  await start(page, scan);
  await start(second, scan);
  await stroke(page, 0);
  const painted = await stroke(page, 100);
  await expect(page.getByText("Saved in this browser")).toBeVisible();
  const own = await stroke(second, -100);
  await expect(second.getByRole("alert")).toContainText("Another tab has saved other work");
  await expect(volume(second)).toHaveText(own);
  await start(page, scan);
  await expect(volume(page)).toHaveText(painted);
});

test("wasm memory runs out", async ({ playwright, baseURL }) => {
  // 32 MB for each module, in pages of 64 KiB.
  const options = launchOptions();
  const browser = await playwright.chromium.launch({
    ...options,
    args: [...options.args, "--js-flags=--wasm-max-mem-pages=512"],
  });
  const page = await browser.newPage({ baseURL });
  const scan = ballScan("ball.nrrd");
  await start(page, scan);
  const painted = await stroke(page, 0);

  const [header] = readFileSync(scan, "latin1").split("\n\n");
  const voxels = Buffer.alloc(400 * 400 * 200 * 2, readFileSync(scan).subarray(-20_000));
  const large = Buffer.concat([
    Buffer.from(`${header.replace(BALL.size.join(" "), "400 400 200")}\n\n`),
    voxels,
  ]);
  await drop(page, scratchFile("large.nrrd", large));
  await expect(page.getByRole("alert")).toContainText("memory");

  await start(page, scan);
  await expect(volume(page)).toHaveText(painted);
  await page.keyboard.press("m");
  await page.getByLabel("By").fill("50");
  await page.keyboard.press("Enter");
  await expect(page.locator(".preview-bar")).toContainText("ran out of memory");
  await expect(volume(page)).toHaveText(painted);
  await browser.close();
});

async function opensTheDrop(page: Page) {
  await expect(page.locator("[data-plane=axial]")).toBeVisible();
  await expect(page.getByText("Drop to open")).toBeHidden();
  expect(page.context().pages()).toHaveLength(1);
}

test("a file is let go just as the pointer crosses onto another element", async ({ page }) => {
  await page.goto("./");
  const release = await dragIn(page, [ballScan("ball.nrrd")], 20, 20);
  await release(683, 380);
  await opensTheDrop(page);
});

test("a file is let go on an element that has just left the page", async ({ page }) => {
  await page.goto("./");
  const release = await dragIn(page, [ballScan("ball.nrrd")], 20, 20);
  await page.evaluate(() =>
    addEventListener("dragover", ({ target }) => (target as Element).remove(), { once: true }),
  );
  await release(20, 20);
  await opensTheDrop(page);
});
