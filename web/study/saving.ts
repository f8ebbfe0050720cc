// The organiser's study in the browser's storage, and as files.

import { download, fileName } from "../ui/files.ts";
import { notify, showError } from "../ui/notify.ts";
import type { Json, Parcels, Study, StudyFile } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { fromJson, studyJson, toJson } from "./json.ts";
import { holdParcels, parcelsOf } from "./parcels.ts";
import { Shelf } from "./shelf.ts";
import { study } from "./state.ts";

export const EXTENSIONS: Record<StudyFile["kind"], string> = {
  study: "trephine-study",
  reading: "trephine-reading",
  merged: "trephine-merged",
};

export const studyShelf: Shelf<{ text: Blob; attached: Parcels }> = new Shelf("studies", {
  label: "Save study",
  run: saveStudy,
});

let inFile: Study | undefined;

export async function saveFile(title: string, file: StudyFile): Promise<void> {
  const blobs = [...parcelsOf(file.kind === "merged" ? file.content.cases : []).values()];
  const text = await cohort.run("writeStudyFile", [toJson(file), { blobs }], { urgent: true });
  download(fileName(title, EXTENSIONS[file.kind]), text);
}

export async function saveStudy(): Promise<boolean> {
  const content = study.peek();
  try {
    if (content) await saveFile(content.protocol.title, { kind: "merged", content });
    inFile = content;
    studyShelf.savedToFile();
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}

export function isInFile(): boolean {
  return inFile === study.peek();
}

/** Settles once the last study is back. Until then, another must not be opened. */
export const studyResumed: Promise<void> = resumeStudy();

function bytesOf(stored: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Response(stored).bytes();
}

async function readStudy(text: Blob): Promise<Study | undefined> {
  try {
    return fromJson((await bytesOf(text)) as Json<Study>);
  } catch {
    const advice = "Reload the page to try again, or open the file that you saved of it.";
    notify({
      kind: "error",
      text: `The study in this browser’s storage cannot be read. ${advice}`,
    });
    return undefined;
  }
}

/** Brings back the last study, and from then on stores every change. */
async function resumeStudy(): Promise<void> {
  const found = (await studyShelf.read("organiser")).get("open");
  let stored = found && (await readStudy(found.text));
  // Storage's own blobs would go when it is erased.
  for (const [id, blob] of found?.attached ?? [])
    await bytesOf(blob).then(
      (bytes) => holdParcels(new Map([[id, new Blob([bytes])]])),
      () => {},
    );
  study.value = stored;
  addEventListener("focus", () => studyShelf.verify("organiser", "open").catch(() => {}));
  study.subscribe((open) => {
    if (open === stored) return;
    const record = open && { text: studyJson(open), attached: parcelsOf(open.cases) };
    studyShelf.put("organiser", "open", record);
    stored = open;
  });
}
