import "./model.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Blocks } from "../charts/Blocks.tsx";
import { PLACES } from "../places.ts";
import { addToReport } from "../report/report.ts";
import { type ListedFile, opened } from "../ui/listing.ts";
import { showError } from "../ui/notify.ts";
import { dataBlocks } from "./dataBlocks.ts";
import { Explore } from "./explore/Explore.tsx";
import { reportPart } from "./report.ts";
import { ResultsView } from "./results/ResultsView.tsx";
import { loadDefaults, run, type Tab, tab } from "./run.ts";
import { isModelFile, openModelFile } from "./scoring/chosen.ts";
import { Setup } from "./setup/Setup.tsx";
import { addTables, followTables, isPreparing, prepared, sources } from "./tables.ts";
import { Welcome } from "./Welcome.tsx";

addToReport("model", reportPart);
// The stored study offers its features, and its part of the report, without a visit to its screen.
PLACES.Study().catch(showError);

export async function onFiles(dropped: ListedFile[]): Promise<void> {
  const files = await opened(dropped);
  openModelFile(files.filter(isModelFile));
  addTables(files.filter((file) => !isModelFile(file))).catch(showError);
}

export function Place(): JSX.Element {
  useEffect(() => {
    loadDefaults().catch(showError);
    return followTables();
  }, []);
  if (sources.value.length === 0) return <Welcome />;
  const { overview, summary, dataset, problem } = prepared.value ?? {};
  const tabs: [Tab, unknown][] = [
    ["Data", true],
    ["Explore", dataset],
    ["Results", run.value],
  ];
  const open = tabs.find(([name, isReady]) => name === tab.value && isReady)?.[0] ?? "Data";
  return (
    <div class="model-place">
      <Setup />
      <div class="model-main" aria-busy={isPreparing.value}>
        <nav aria-label="Views of the model">
          {tabs.map(([name, isReady]) => (
            <button
              key={name}
              type="button"
              aria-current={name === open}
              disabled={!isReady}
              onClick={() => (tab.value = name)}
            >
              {name}
            </button>
          ))}
        </nav>
        <div class="model-view">
          {problem && (
            <p class="refusal" role="alert">
              {problem}
            </p>
          )}
          {open === "Data" &&
            (overview ? (
              <Blocks blocks={dataBlocks(overview, summary)} />
            ) : (
              !problem && <p class="muted">Reading…</p>
            ))}
          {open === "Explore" && dataset && summary && (
            <Explore dataset={dataset} outcome={summary.outcome} />
          )}
          {open === "Results" && run.value && <ResultsView run={run.value} />}
        </div>
      </div>
    </div>
  );
}
