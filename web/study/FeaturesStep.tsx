import { Play, RotateCw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { loadPresets, presets } from "../annotate/method.ts";
import { Checkbox, Segmented, Select } from "../ui/controls.tsx";
import { formatCount, formatWhole } from "../ui/format.ts";
import { showError } from "../ui/notify.ts";
import type { Consensus, Design, Modality, Rater, Status, Study, Sweep } from "../wasm/cohort.js";
import { problemsOf } from "./cohort/CohortStep.tsx";
import { Card, Line, Page, toggled, usePaged } from "./parts.tsx";
import { dueCases, extract } from "./runs.ts";
import { analysed, edit, isExtracting, raterName, status, step } from "./state.ts";

const MODALITIES: [Modality | undefined, string][] = [
  ["ct", "CT"],
  ["mr", "MR"],
  ["pet", "PET"],
];
const SWEEPS: [Sweep, string][] = [
  ["bins", "Bin size"],
  ["spacing", "Voxel size"],
  ["normalisation", "Normalisation"],
];

const change = (part: Partial<Design>): void => edit("design", part);

export function FeaturesStep({ study }: { study: Study }): JSX.Element {
  const { recipe, sweeps } = study.design;
  useEffect(() => {
    loadPresets().catch(showError);
  }, []);
  const known = presets.value?.all ?? [];
  const preset = known.find((own) => own.recipe.name === recipe.name);
  const names = known.map(({ recipe, title }): [string, string] => [recipe.name, title]);
  return (
    <Page
      title="Features"
      lead="Choose what to compute. Only what has changed since the last run is computed again."
    >
      <div class="columns">
        <fieldset class="stack" disabled={isExtracting.value}>
          <Card title="Feature settings">
            <Line label="Preset" help={preset?.summary}>
              <Select
                bare
                label="Preset"
                value={recipe.name}
                options={
                  preset ? names : [...names, [recipe.name, presets.value ? recipe.name : "…"]]
                }
                onChange={(name) =>
                  change({
                    recipe: known.find((own) => own.recipe.name === name)?.recipe ?? recipe,
                  })
                }
              />
            </Line>
            <Line
              label="Modality"
              help="One for the whole study. It is taken from the scans until you choose."
            >
              <Segmented
                label="Modality"
                value={study.design.modality ?? status.value?.modality}
                options={MODALITIES}
                onChange={(modality) => change({ modality })}
              />
            </Line>
          </Card>
          <Card title="What to compare">
            {status.value && <Masks design={study.design} status={status.value} />}
            <Line
              label="Vary the settings"
              help="Each gives the ICC across three values, on one mask of each case."
            >
              <div class="row">
                {SWEEPS.map(([sweep, label]) => (
                  <Checkbox
                    key={sweep}
                    label={label}
                    checked={sweeps.includes(sweep)}
                    onChange={(isOn) => change({ sweeps: toggled(sweeps, sweep, isOn).sort() })}
                  />
                ))}
              </div>
            </Line>
          </Card>
        </fieldset>
        <Extraction study={study} />
      </div>
    </Page>
  );
}

function Masks({ design, status }: { design: Design; status: Status }): JSX.Element {
  const { reference, simulation } = design;
  const all: [Rater, Consensus?][] = [
    ...status.raters.map(({ rater }): [Rater] => [rater]),
    ...status.consensus.map(([way, rater]): [Rater, Consensus] => [rater, way]),
  ];
  const options = all.map(([rater]): [string, string] => [raterName(rater), raterName(rater)]);
  const named = (name: string): Rater | undefined =>
    all.find(([rater]) => raterName(rater) === name)?.[0];
  // A consensus is made exactly when something is to be done with it.
  const use = (part: Partial<Design>): void => {
    const next = { ...design, ...part };
    const used = [next.reference, next.simulation?.of].flatMap((rater) =>
      rater ? [raterName(rater)] : [],
    );
    change({
      ...part,
      consensus: all.flatMap(([rater, way]) =>
        way && used.includes(raterName(rater)) ? [way] : [],
      ),
    });
  };
  return (
    <>
      <Line
        label="Reference"
        help="Each other mask is held against it. A vote or STAPLE makes one from the readers’ own masks."
      >
        <Select
          bare
          label="Reference"
          value={reference ? raterName(reference) : ""}
          options={[["", "None"], ...options]}
          onChange={(name) => use({ reference: named(name) })}
        />
      </Line>
      <Line
        label="Simulated readers"
        help="Six more masks from each one: eroded and dilated by 0.5, 1.0 and 1.5 mm."
      >
        <Checkbox
          label="Add simulated readers"
          checked={simulation !== undefined}
          onChange={(isOn) =>
            use({ simulation: isOn ? { rule: "volume-true", of: undefined } : undefined })
          }
        />
        {simulation && (
          <div class="row">
            <Select
              label="Of"
              value={simulation.of ? raterName(simulation.of) : ""}
              options={[["", "Every reader"], ...options]}
              onChange={(name) => use({ simulation: { ...simulation, of: named(name) } })}
            />
            <Segmented
              label="Rule"
              value={simulation.rule}
              options={
                [
                  ["volume-true", "Volume-true"],
                  ["voxel-ball", "Voxel ball"],
                ] as const
              }
              onChange={(rule) => use({ simulation: { ...simulation, rule } })}
            />
          </div>
        )}
      </Line>
    </>
  );
}

function Extraction({ study }: { study: Study }): JSX.Element {
  const [now, isBusy] = [status.value, isExtracting.value];
  const due = now && !isBusy ? dueCases(study, now).length : 0;
  const isDone = now && analysed.value === study && due === 0 && now.measured > 0;
  const included = study.cases.filter(({ excluded }) => excluded === undefined);
  const failed = included.filter((own) => problemsOf(own).length > 0);
  const [shown, more] = usePaged(failed, "failure");
  const hasMasks = now?.raters.length !== 0;
  return (
    <Card title="Extraction">
      <ul class="headlines">
        <li>
          <strong>{now?.features || "–"}</strong> features of each mask
        </li>
        <li>
          <strong>
            {isBusy ? "…" : `${formatWhole(now?.measured ?? 0)} of ${formatWhole(included.length)}`}
          </strong>{" "}
          cases done
        </li>
      </ul>
      {!hasMasks && (
        <p class="caution">No case has a mask yet. Add mask files, or have the cases read.</p>
      )}
      {hasMasks && now?.modality && now.problem && <p class="caution">{now.problem}</p>}
      {isDone ? (
        <button type="button" class="button large primary" onClick={() => (step.value = "Results")}>
          See the results
        </button>
      ) : (
        <button
          type="button"
          class="button large primary"
          disabled={isBusy || due === 0}
          onClick={() => extract()}
        >
          <Play size={15} aria-hidden />{" "}
          {isBusy ? "Extracting…" : `Extract ${formatCount(due, "case")}`}
        </button>
      )}
      {now && !isBusy && failed.length > 0 && dueCases(study, now, true).length > due && (
        <button type="button" class="button" onClick={() => extract({ withFailed: true })}>
          <RotateCw size={14} aria-hidden /> Try the failed cases again
        </button>
      )}
      {shown.map((own) => (
        <p key={own.id}>
          {own.id}: <span class="problem">{problemsOf(own).join(" ")}</span>
        </p>
      ))}
      {more}
    </Card>
  );
}
