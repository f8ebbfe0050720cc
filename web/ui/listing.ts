// The files of a drop, by name. An open file costs the browser about 9 kB, so of a large folder
// only those in use are opened.

import type { UserFile } from "../wasm/engine.js";
import { nextTask } from "./nextTask.ts";

/** Chromium holds the page for each file, and goes on for as long as more are asked for. */
const OPENED_AT_ONCE = 10;

export interface ListedFile {
  path: string;
  /** A file dialog gives its files open. */
  origin: Blob | FileSystemFileEntry;
}

export function listed(files: UserFile[]): ListedFile[] {
  return files.map(({ path, blob }) => ({ path, origin: blob }));
}

/** Every file of a drop, with folders walked. It must be called during the drop event. */
export async function droppedFiles(transfer: DataTransfer): Promise<ListedFile[]> {
  const items = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ path: file.name, origin: file }] : [];
  });
  return (await Promise.all(items)).flat();
}

async function filesUnder(top: FileSystemEntry): Promise<ListedFile[]> {
  const [files, folders]: [ListedFile[], FileSystemEntry[]] = [[], [top]];
  for (const folder of folders) {
    const reader = (folder as FileSystemDirectoryEntry).createReader();
    // A reader gives a folder's entries a hundred at a time.
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((...settle) => reader.readEntries(...settle));
    for (let entries = await next(); entries.length > 0; entries = await next()) {
      for (const entry of entries) {
        if (entry.isDirectory) folders.push(entry);
        else files.push({ path: entry.fullPath.slice(1), origin: entry as FileSystemFileEntry });
      }
    }
  }
  return files;
}

export async function opened(files: ListedFile[]): Promise<UserFile[]> {
  const open: UserFile[] = [];
  while (open.length < files.length) {
    const some = files.slice(open.length, open.length + OPENED_AT_ONCE);
    if (open.length > 0 && !(some[0]?.origin instanceof Blob)) await nextTask();
    open.push(...(await Promise.all(some.map(openedFile))));
  }
  return open;
}

function openedFile({ path, origin }: ListedFile): Promise<UserFile> {
  return new Promise((resolve, reject) => {
    if (origin instanceof Blob) return resolve({ path, blob: origin });
    origin.file(
      (blob) => resolve({ path, blob }),
      () => reject(new Error(`${path}: it was moved or removed, or cannot be read.`)),
    );
  });
}
