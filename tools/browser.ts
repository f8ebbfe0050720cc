import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions, Page } from "@playwright/test";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function onPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function firefoxPath(): string | undefined {
  return process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
}

/** The machine's own Chromium. Without one, Playwright looks for the copy that it installs. */
export function launchOptions(...flags: string[]): LaunchOptions {
  return {
    executablePath: process.env.CHROMIUM ?? onPath(CHROMIUM_NAMES),
    args: ["--disable-gpu", ...flags],
  };
}

/** Drops files or folders on the page, as the desktop would. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  await page.locator("main > *").first().waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  await session.detach();
}
