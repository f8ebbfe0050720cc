import "../charts/charts.css";
import "./study.css";
import { signal } from "@preact/signals";
import { Check } from "lucide-preact";
import type { ComponentType, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { PaintingTime } from "../annotate/Header.tsx";
import { addToReport } from "../report/report.ts";
import { formatCount } from "../ui/format.ts";
import type { ListedFile } from "../ui/listing.ts";
import type { Study } from "../wasm/cohort.js";
import { cohort } from "../workers/cohort.ts";
import { CaseViewer } from "./CaseViewer.tsx";
import { CohortStep } from "./cohort/CohortStep.tsx";
import { FeaturesStep } from "./FeaturesStep.tsx";
import { awaitsFiles } from "./files.ts";
import { choose, openFiles, replaceStudy } from "./open.ts";
import { Progress } from "./parts.tsx";
import { ReadersStep } from "./readers/ReadersStep.tsx";
import { assignment, readingShelf, resumeDesk } from "./reading/desk.ts";
import { ReaderMode } from "./reading/ReaderMode.tsx";
import { reportPart } from "./results/blocks.ts";
import { ResultsStep } from "./results/ResultsStep.tsx";
import { saveStudy, studyResumed, studyShelf } from "./saving.ts";
import { analysis, type Step, status, step, study } from "./state.ts";
import { borrowed, viewedCase } from "./viewer.ts";
import { Welcome } from "./Welcome.tsx";

const STEPS: Record<Step, ComponentType<{ study: Study }>> = {
  Cohort: CohortStep,
  Readers: ReadersStep,
  Features: FeaturesStep,
  Results: ResultsStep,
};
const SAVE_TEXTS = { saved: "Saved in this browser", saving: "Saving…", unsaved: "Not saved" };

const isResumed = signal(false);
const resumed = Promise.all([studyResumed, resumeDesk()]).then(() => (isResumed.value = true));
addToReport("study", reportPart);

export function onFiles(files: ListedFile[]): Promise<void> {
  return resumed.then(() => openFiles(files));
}

export function Header(): JSX.Element | undefined {
  const title = (assignment.value ?? study.value)?.protocol.title;
  if (title === undefined) return undefined;
  const state = (assignment.value ? readingShelf : studyShelf).state.value;
  return (
    <>
      <span class="scan-name">{title}</span>
      <span class="spacer" />
      <span class={`save-state ${state === "unsaved" ? "warning" : "muted"}`}>
        {SAVE_TEXTS[state]}
      </span>
      {assignment.value ? (
        borrowed.value && <PaintingTime />
      ) : (
        <>
          <button type="button" class="button quiet" onClick={() => replaceStudy(undefined)}>
            Close
          </button>
          <button
            type="button"
            class="button"
            title="One file with the pairing, the readings and the results"
            onClick={saveStudy}
          >
            Save study
          </button>
        </>
      )}
    </>
  );
}

export function Place(): JSX.Element | undefined {
  const open = study.value;
  useEffect(() => cohort.warm(), []);
  if (!isResumed.value) return undefined;
  if (assignment.value) return <ReaderMode assignment={assignment.value} />;
  if (!open) return <Welcome />;
  const [Current, viewed] = [
    STEPS[step.value],
    open.cases.find(({ id }) => id === viewedCase.value),
  ];
  const awaited = open.cases.filter(awaitsFiles).length;
  return (
    <>
      {viewed && <CaseViewer own={viewed} />}
      <div class="study" hidden={viewed !== undefined}>
        <aside>
          <Steps open={open} />
          <Progress />
          {awaited > 0 && (
            <div class="caution stack">
              Drop the cohort’s folder again to view or extract {formatCount(awaited, "case")}.
              <button type="button" class="button" onClick={() => choose(true)}>
                Choose the folder
              </button>
            </div>
          )}
        </aside>
        <Current key={step.value} study={open} />
      </div>
    </>
  );
}

function Steps({ open }: { open: Study }): JSX.Element {
  const { raters = [], measured = 0, pending = [] } = status.value ?? {};
  const readers = new Set(raters.map(({ rater }) => rater.reader)).size;
  const conflicts = open.cases
    .flatMap(({ rivals }) => rivals)
    .filter(({ settled }) => !settled).length;
  const found = typeof analysis.value === "object" ? analysis.value : undefined;
  const states: Record<Step, [isDone: boolean, text: string]> = {
    Cohort: [true, formatCount(open.cases.length, "case")],
    Readers:
      conflicts > 0
        ? [false, formatCount(conflicts, "conflict")]
        : [
            readers > 0,
            readers > 0 ? `Masks of ${formatCount(readers, "reader")}` : "No masks yet",
          ],
    Features:
      pending.length > 0 || measured === 0
        ? [false, `${formatCount(pending.length, "case")} to extract`]
        : [true, `${formatCount(measured, "case")} done`],
    Results: [
      false,
      found?.comparison ? formatCount(found.robust.length, "robust feature") : "Tables and report",
    ],
  };
  return (
    <nav aria-label="Steps">
      {(Object.keys(STEPS) as Step[]).map((name, at) => (
        <button
          key={name}
          type="button"
          aria-current={name === step.value ? "step" : undefined}
          onClick={() => (step.value = name)}
        >
          <span class={states[name][0] ? "count done" : "count"} aria-hidden>
            {states[name][0] ? <Check size={14} strokeWidth={2.6} /> : at + 1}
          </span>
          <strong>{name}</strong>
          <small>{states[name][1]}</small>
        </button>
      ))}
    </nav>
  );
}
