import { signal } from "@preact/signals";
import { ChevronDown, FileText } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Blocks } from "../../charts/Blocks.tsx";
import { saveReport } from "../../report/report.ts";
import { Checkbox, Select } from "../../ui/controls.tsx";
import { download, fileName } from "../../ui/files.ts";
import { Menu, type MenuItem } from "../../ui/Menu.tsx";
import { runTask } from "../../ui/task.ts";
import type { Analysis, Export, IccForm, Study } from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { withResults } from "../parcels.ts";
import { Page, toggled } from "../parts.tsx";
import {
  analysed,
  analysis,
  edit,
  isExtracting,
  raterName,
  status,
  studyOfResults,
} from "../state.ts";
import { viewedCase } from "../viewer.ts";
import { blocksOf, openFeature } from "./blocks.ts";
import { FeatureDialog } from "./FeatureDialog.tsx";
import { RobustRule } from "./RobustRule.tsx";

const FORMS: [IccForm, string][] = [
  ["A1", "ICC(A,1): absolute agreement"],
  ["C1", "ICC(C,1): consistency"],
  ["1", "ICC(1): one-way"],
  ["Ak", "ICC(A,k): agreement of the mean"],
  ["Ck", "ICC(C,k): consistency of the mean"],
  ["k", "ICC(k): one-way, of the mean"],
];
const EXPORTS: [Export, string][] = [
  ["features", "Features of every mask (CSV)"],
  ["iccs", "ICCs in all six forms (CSV)"],
  ["overlaps", "Overlaps (CSV)"],
  ["readings", "Times and answers (CSV)"],
];

const tab = signal("summary");

const report = (withPixels: boolean): unknown =>
  runTask("Writing the report…", () => saveReport({ withPixels }));

function exportsOf(shown: Study): MenuItem[] {
  const save = (kind: Export): unknown =>
    runTask("Writing the table…", async (task) => {
      const study = studyOfResults() ?? shown;
      const text = await cohort.run("exportCsv", [withResults(study), kind], task);
      download(fileName(`${study.protocol.title} ${kind}`, "csv"), text);
    });
  return [
    ...EXPORTS.map(([kind, label]) => ({ label, run: () => save(kind) })),
    { label: "Report with pictures of the scans", run: () => report(true) },
  ];
}

export function ResultsStep({ study }: { study: Study }): JSX.Element {
  const [found, of] = [analysis.value, analysed.value];
  const isCurrent = of === study && !isExtracting.value;
  if (typeof found === "object" && of) return <Results study={study} found={found} of={of} />;
  return (
    <Page
      title="Results"
      lead={isCurrent ? String(found) : "Working…"}
      next={isCurrent ? ["Features", "Go to the features"] : undefined}
    >
      {undefined}
    </Page>
  );
}

/** `of` is the study that was analysed, which is behind `study` for a moment after each edit. */
function Results({ study, found, of }: { study: Study; found: Analysis; of: Study }): JSX.Element {
  const section = found.sections.find(({ id }) => id === tab.value) ?? found.sections[0];
  const blocks = useMemo(() => blocksOf(section?.blocks ?? [], of), [section, of]);
  const ofBiopsy = found.comparisons.find(
    (title) => found.biopsy && title.startsWith(`${raterName(found.biopsy)} against`),
  );
  const first = (section?.id === "reference" ? ofBiopsy : undefined) ?? found.comparison;
  return (
    <div class="study-page" aria-busy={of !== study}>
      <header>
        <h2 class="spacer">Results</h2>
        <Menu label="Export" class="button large" items={exportsOf(of)}>
          Export <ChevronDown size={14} aria-hidden />
        </Menu>
        <button type="button" class="button large primary" onClick={() => report(false)}>
          <FileText size={16} aria-hidden /> Save the report
        </button>
      </header>
      <Choices study={study} found={found} />
      <div class="tabs" role="tablist">
        {found.sections.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            role="tab"
            aria-selected={id === section?.id}
            onClick={() => (tab.value = id)}
          >
            {title}
          </button>
        ))}
      </div>
      {section?.id === "features" && <RobustRule study={study} analysis={found} />}
      <Blocks key={section?.id} blocks={blocks} />
      {openFeature.value && first && !viewedCase.value && (
        <FeatureDialog
          study={of}
          feature={openFeature.value}
          comparisons={found.comparisons}
          first={first}
        />
      )}
    </div>
  );
}

function Choices({
  study: { choices, design },
  found,
}: {
  study: Study;
  found: Analysis;
}): JSX.Element {
  const readers = [...new Set(status.value?.raters.map(({ rater }) => rater.reader))].filter(
    (name) => name !== design.reference?.reader,
  );
  const segments = found.segments.map((name): [string | undefined, string] => [name, name]);
  return (
    <div class="row wide-gaps">
      <Select
        label="Form"
        value={choices.form}
        options={FORMS}
        onChange={(form) => edit("choices", { form })}
      />
      {design.reference && found.biopsies.length > 1 && (
        <Select
          label="Biopsy"
          value={found.biopsy && raterName(found.biopsy)}
          options={found.biopsies.map(({ name }) => [name, name])}
          onChange={(name) =>
            edit("choices", { biopsy: found.biopsies.find((own) => own.name === name)?.rater })
          }
        />
      )}
      {segments.length > 1 && (
        <Select
          label="Segment"
          value={found.segment}
          options={[...segments, [undefined, "All, each as a lesion"]]}
          onChange={(segment) => edit("choices", { segment, poolsSegments: segment === undefined })}
        />
      )}
      {(readers.length > 2 || choices.without.length > 0) && (
        <fieldset class="row" aria-label="Readers">
          <span class="muted">Readers</span>
          {readers.map((name) => (
            <Checkbox
              key={name}
              label={name}
              checked={!choices.without.includes(name)}
              onChange={(isOn) =>
                edit("choices", { without: toggled(choices.without, name, !isOn) })
              }
            />
          ))}
        </fieldset>
      )}
    </div>
  );
}
