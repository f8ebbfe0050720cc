// The page inside `<trephine-annotator>`: the Annotate screen alone, answering to its host.

import "../style/base.css";
import "../style/controls.css";
import "../style/shell.css";
import { type JSX, render } from "preact";
import { ScanHeader } from "../annotate/Header.tsx";
import { Maps } from "../annotate/maps/Maps.tsx";
import { loadPresets, presets, recipe } from "../annotate/method.ts";
import { addMasks } from "../annotate/open/masks.ts";
import { choose, openFiles, prepare } from "../annotate/open/open.ts";
import { addOverlay } from "../annotate/open/overlay.tsx";
import { readScan } from "../annotate/open/read.ts";
import { replaceScan } from "../annotate/open/replace.ts";
import { sortOut } from "../annotate/open/sort.ts";
import { Welcome } from "../annotate/open/Welcome.tsx";
import { Features } from "../annotate/panel/Features.tsx";
import { Segments } from "../annotate/panel/Segments.tsx";
import { closeScan, paintedSegments, painter, scan } from "../annotate/session.ts";
import { Workspace } from "../annotate/Workspace.tsx";
import { storesNothing } from "../storage/mode.ts";
import { Questions } from "../ui/ask.tsx";
import { DropTarget } from "../ui/DropTarget.tsx";
import { opened } from "../ui/listing.ts";
import { Notices } from "../ui/Notices.tsx";
import { Tasks } from "../ui/Tasks.tsx";
import { runTask, type TaskContext } from "../ui/task.ts";
import type { UserFile } from "../wasm/engine.js";
import { engine } from "../workers/engine.ts";
import type { Annotator, Frame } from "./bridge.ts";
import { reportTo } from "./events.ts";

/** A task whose failure the host hears of, as well as the user. */
function hostedTask<T>(label: string, work: (task: TaskContext) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) =>
    runTask(label, (task) => {
      const done = work(task);
      done.then(resolve, reject);
      return done;
    }),
  );
}

async function add(files: UserFile[], task: TaskContext): Promise<void> {
  if (files.length === 0) return;
  const { masks, problems } = await sortOut(files, "masks", task);
  if (problems.length > 0) throw new Error(problems.join("\n"));
  for (const mask of masks) await addMasks(mask, task);
}

const annotator: Annotator = {
  async open(files, masks) {
    prepare();
    const found = await hostedTask("Looking through the files…", (task) =>
      sortOut(files, "scan", task),
    );
    if (found.scans.every(({ candidate }) => candidate.error)) {
      throw new Error(
        found.scans[0]?.candidate.error ?? found.problems[0] ?? "The files hold no scan.",
      );
    }
    const choice = await choose(found);
    return hostedTask("Opening…", async (task) => {
      if (!choice?.scan) return false;
      const decoded = await readScan(choice.scan, task);
      // The host has had every change as an event, so the user is not asked to save.
      closeScan();
      await replaceScan(decoded);
      for (const mask of choice.masks) await addMasks(mask, task);
      await add(masks, task);
      if (choice.overlay) await addOverlay(choice.overlay, task);
      return true;
    });
  },

  addMasks: (files) => hostedTask("Opening…", (task) => add(files, task)),

  async setPreset(name) {
    await loadPresets();
    const all = presets.peek()?.all.map((preset) => preset.recipe) ?? [];
    const found = all.find((known) => known.name === name);
    if (!found)
      throw new Error(
        `There is no preset “${name}”, only ${all.map((known) => known.name).join(", ")}.`,
      );
    recipe.value = found;
  },

  async writeMasks(format) {
    const regions = paintedSegments.peek().flatMap(({ id }) => painter().region(id) ?? []);
    if (regions.length === 0) throw new Error("No segment has any voxels yet.");
    const masks = regions.map((region, index) => ({ ...region, label: index + 1 }));
    return engine.run("writeMasks", [masks, scan.peek()?.summary.grid, format]);
  },
};

/** The Annotate screen without the tour and the models, which would bring in every other screen. */
function Screen(): JSX.Element {
  if (!scan.value) return <Welcome />;
  return (
    <Workspace>
      <Segments />
      <Maps />
      <Features />
    </Workspace>
  );
}

const { host } = frameElement as Frame;
storesNothing.value ||= !host.autosaves;
render(
  <>
    <header class="app-header">
      <div class="place-header">
        <ScanHeader />
      </div>
    </header>
    <main>
      <Screen />
    </main>
    <DropTarget onFiles={(files) => opened(files).then(openFiles)} />
    <Questions />
    <Tasks />
    <Notices />
  </>,
  document.body,
);
reportTo(host);
host.ready(annotator);
