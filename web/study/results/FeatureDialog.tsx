import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Blocks } from "../../charts/Blocks.tsx";
import { Select } from "../../ui/controls.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { showError } from "../../ui/notify.ts";
import type { FeatureDetail, Study } from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { withResults } from "../parcels.ts";
import { blocksOf, openFeature } from "./blocks.ts";

interface Props {
  study: Study;
  feature: string;
  comparisons: string[];
  first: string;
}

export function FeatureDialog({ study, feature, comparisons, first }: Props): JSX.Element {
  const [{ comparison, a, b }, setShown] = useState({ comparison: first, a: 0, b: 1 });
  const [detail, setDetail] = useState<FeatureDetail>();
  useEffect(() => {
    const controller = new AbortController();
    cohort
      .run("featureDetail", [withResults(study), feature, comparison, a, b], {
        signal: controller.signal,
        urgent: true,
      })
      .then(setDetail, showError);
    return () => controller.abort();
  }, [study, feature, comparison, a, b]);
  const blocks = useMemo(() => blocksOf(detail?.blocks ?? [], study), [detail, study]);
  const columns = detail?.columns.map((name, at): [number, string] => [at, name]) ?? [];
  return (
    <Dialog title={detail?.name ?? feature} wide onClose={() => (openFeature.value = undefined)}>
      <p class="muted">
        <code>{feature}</code> · {detail?.meaning} Click a point to open its case.
      </p>
      <div class="row">
        <Select
          label="Comparison"
          value={comparison}
          options={comparisons.map((title) => [title, title])}
          onChange={(comparison) => setShown({ comparison, a: 0, b: 1 })}
        />
        {columns.length > 2 && (
          <>
            <Select
              label="Plot"
              value={a}
              options={columns}
              onChange={(a) => setShown({ comparison, a, b })}
            />
            <Select
              label="against"
              value={b}
              options={columns}
              onChange={(b) => setShown({ comparison, a, b })}
            />
          </>
        )}
      </div>
      <Blocks blocks={blocks} />
    </Dialog>
  );
}
