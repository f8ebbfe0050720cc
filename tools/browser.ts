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

type Release = (x: number, y: number) => Promise<void>;

/** Drags files or folders in from the desktop, to a point. Gives the way to let go of them. */
export async function dragIn(page: Page, files: string[], x: number, y: number): Promise<Release> {
  await page.locator("main > *").first().waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver"] as const)
    await session.send("Input.dispatchDragEvent", { type, x, y, data });
  return async (x, y) => {
    await session.send("Input.dispatchDragEvent", { type: "drop", x, y, data });
    await session.detach();
  };
}

export async function drop(page: Page, ...files: string[]): Promise<void> {
  const release = await dragIn(page, files, 400, 300);
  await release(400, 300);
}
