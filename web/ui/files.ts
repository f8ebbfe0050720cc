// Files in from the user, and out to them. None of it touches the network.

import type { UserFile } from "../wasm/engine.js";
import { inSlices } from "./nextTask.ts";

/** Asks for files, or for a folder. Gives none if the user cancels. */
export function pickFiles(
  options: { folder?: boolean; accept?: string } = {},
): Promise<UserFile[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: options.folder ?? false,
    accept: options.accept ?? "",
  });
  return new Promise((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () =>
      resolve(
        [...(input.files ?? [])].map((blob) => ({
          path: blob.webkitRelativePath || blob.name,
          blob,
        })),
      );
    input.click();
  });
}

/** The first look at a file's size waits for the disk. Posting would do so for all in one task. */
export function learnSizes(files: UserFile[]): Promise<void> {
  return inSlices(files, ({ blob }) => blob.size);
}

/** A title as a name that every file system takes. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["trephine"];
  return `${words.join("-").slice(0, 100)}.${extension}`;
}

/** Chromium silently drops a page's downloads past ten in a second. */
const DOWNLOAD_GAP_MS = 125;
let lastDownload: Promise<unknown> = Promise.resolve();

export function download(name: string, content: string | Uint8Array | Blob): void {
  const href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  lastDownload = lastDownload.then(() => {
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return new Promise((resolve) => setTimeout(resolve, DOWNLOAD_GAP_MS));
  });
}
