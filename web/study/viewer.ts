// The Study screen's loan of the Annotate screen's viewer.

import { effect, type Signal, signal } from "@preact/signals";
import { hasUnsavedWork, saveState } from "../annotate/autosave.ts";
import { UnsavedWork } from "../annotate/open/UnsavedWork.tsx";
import {
  closeScan,
  command,
  loadPainter,
  type OpenScan,
  scan,
  showScan,
  work,
} from "../annotate/session.ts";
import { place } from "../places.ts";
import { ask } from "../ui/ask.tsx";
import { runTask } from "../ui/task.ts";
import type { DecodedScan } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { openCases } from "./files.ts";
import { outdateChanged } from "./runs.ts";
import { raterName, study } from "./state.ts";

/** The scan that this screen put in the viewer. */
export const borrowed: Signal<OpenScan | undefined> = signal();
/** The id of the case that the organiser is looking at. */
export const viewedCase: Signal<string | undefined> = signal();

/** Gives false if the user keeps the Annotate screen's scan. Its autosave never sees this one. */
export async function borrowViewer(decoded: DecodedScan, prepare: () => void): Promise<boolean> {
  if (!borrowed.peek() && hasUnsavedWork() && !(await ask(UnsavedWork, {}))) return false;
  await showScan(decoded, () => {
    saveState.value = "untouched";
    borrowed.value = scan.peek();
    prepare();
  });
  return true;
}

export function returnViewer(): void {
  if (borrowed.peek() && borrowed.peek() === scan.peek()) closeScan();
  borrowed.value = viewedCase.value = undefined;
}

// A study's masks must not turn up on another screen.
effect(() => {
  if (place.value !== "Study" && borrowed.value) returnViewer();
});

export async function viewCase(id: string): Promise<void> {
  const open = study.peek();
  const own = open?.cases.find((other) => other.id === id);
  if (!open || !own) return;
  const rivals = own.rivals
    .filter(({ settled }) => !settled)
    .map(({ reading }) => ({
      ...reading,
      rater: { ...reading.rater, reader: `${reading.rater.reader} (new)` },
    }));
  await runTask(`Opening ${id}…`, async (task) => {
    const shown = { ...own, readings: [...own.readings, ...rivals], result: undefined };
    const design = rivals.length > 0 ? { ...open.design, consensus: [] } : open.design;
    const files = await openCases([own]);
    outdateChanged();
    const [{ scan, masks }] = await Promise.all([
      cohort.run("openCase", [design, open.protocol, shown, files], {
        ...task,
        urgent: true,
      }),
      loadPainter(),
    ]);
    const hasReference = design.reference && masks[0]?.[0].startsWith(raterName(design.reference));
    await borrowViewer(scan, () => {
      viewedCase.value = id;
      if (open.protocol.window) command({ kind: "set-window", window: open.protocol.window });
      if (own.locator) command({ kind: "set-locator", point: own.locator });
      showMasks(masks);
      // The viewer takes the first mask for the reference, which it is only if the study has one.
      if (!hasReference) command({ kind: "set-reference", id: undefined });
    });
  });
}

function showMasks(masks: [string, unknown][]): void {
  const blank = work.peek()?.active;
  command({
    kind: "import",
    segments: masks.map(([name, mask]) => ({ name, mask, colour: undefined })),
  });
  if (blank !== undefined && masks.length > 0) command({ kind: "remove-segment", id: blank });
  for (const { id, properties } of work.peek()?.segments ?? []) {
    command({
      kind: "set-properties",
      id,
      properties: { ...properties, style: "outline", locked: true },
    });
  }
  command({ kind: "allow-tools", tools: [] });
}
