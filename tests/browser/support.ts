import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { DATA } from "../../tools/oracles.ts";
import { ROOT } from "../../tools/shell.ts";

export { drop } from "../../tools/browser.ts";
export { expect };

/** Fails on any error that the page or its workers let escape. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors: string[] = [];
    context.on("weberror", (failure) =>
      errors.push(failure.error().stack || String(failure.error())),
    );
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Skips the test if something is missing, except in CI. */
export function need(isThere: unknown, variable: string) {
  if (!isThere && process.env.CI === "true") throw new Error(`This test needs ${variable}.`);
  test.skip(!isThere, `needs ${variable}`);
}

/** A path in the real data. Without that, the test is skipped. */
export function realData(path: string) {
  need(existsSync(DATA), "TREPHINE_DATA");
  return join(DATA, path);
}

/** The JSON that a script in tests/oracles prints. */
export function oracle(script: string, ...args: string[]) {
  need(process.env.TREPHINE_PYTHON, "TREPHINE_PYTHON");
  const path = join(ROOT, "tests/oracles", script);
  return JSON.parse(
    execFileSync(process.env.TREPHINE_PYTHON, [path, ...args], { maxBuffer: 1 << 28 }).toString(),
  );
}

export function cli(...args: string[]) {
  const program = process.env.TREPHINE_CLI ?? join(ROOT, "target/debug/trephine");
  return execFileSync(program, args, { maxBuffer: 1 << 28 }).toString();
}

/** Writes a file that lasts as long as the test, and gives its path. */
export function scratchFile(name: string, content: string | Uint8Array) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Gives `paths` to the file picker that `open` brings up. */
export async function choose(page: Page, open: () => Promise<unknown>, paths: string | string[]) {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), open()]);
  await picker.setFiles(paths);
}

/** The path of the file that `start` downloads. */
export async function downloaded(page: Page, start: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  const path = test.info().outputPath(`${crypto.randomUUID()}/${download.suggestedFilename()}`);
  await download.saveAs(path);
  return path;
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}
