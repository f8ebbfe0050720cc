import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { formatCount } from "../../ui/format.ts";
import { showError } from "../../ui/notify.ts";
import type { Assignment, Study } from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { run } from "../batches.ts";
import { choose } from "../open.ts";
import { withoutResults } from "../parcels.ts";
import { Card, Page } from "../parts.tsx";
import { openAssignment } from "../reading/desk.ts";
import { addSources } from "../reading/scans.ts";
import { checkCases } from "../runs.ts";
import { saveFile } from "../saving.ts";
import { study as current, status } from "../state.ts";
import { Conflicts, Grid } from "./Grid.tsx";
import { ProtocolForm } from "./ProtocolForm.tsx";

/** With more columns, the grid of readings takes the whole width. */
const NARROW_GRID = 5;

async function assignment(): Promise<Assignment> {
  // The study file names each scan by its fingerprint, so all must have been read.
  await checkCases();
  return cohort.run("assignmentOf", [withoutResults(current.peek() as Study)], { urgent: true });
}

async function saveStudyFile(): Promise<void> {
  const content = await assignment();
  await saveFile(content.protocol.title, { kind: "study", content });
}

async function readHere(): Promise<void> {
  await openAssignment(await assignment());
  addSources(current.peek()?.cases.map(({ image }) => image) ?? []);
}

export function ReadersStep({ study }: { study: Study }): JSX.Element {
  const included = study.cases.filter(({ excluded }) => excluded === undefined);
  const sharing = [
    ...Map.groupBy(included, ({ scan, id }) => scan?.fingerprint ?? id).values(),
  ].filter((cases) => cases.length > 1);
  const unmarked = sharing.flat().filter(({ locator }) => !locator).length;
  const isBusy = run.value?.kind === "extract";
  return (
    <Page
      title="Readers"
      lead="Send each reader one small file, and drop in the file that each returns. If you have all the masks already, go on."
      next={["Features", "Next: features"]}
    >
      <Conflicts study={study} />
      <div class={(status.value?.raters.length ?? 0) > NARROW_GRID ? "columns stacked" : "columns"}>
        <Card title="What readers are asked">
          <ProtocolForm study={study} />
          {unmarked > 0 && (
            <p class="caution">
              Readers cannot tell which lesion is meant in {formatCount(unmarked, "case")} whose
              scan has several. Open each, and set its locator.
            </p>
          )}
          <div class="row">
            <button
              type="button"
              class="button primary"
              disabled={isBusy}
              onClick={() => saveStudyFile().catch(showError)}
            >
              <Download size={15} aria-hidden /> Save the study file
            </button>
            <button
              type="button"
              class="button"
              disabled={isBusy}
              onClick={() => readHere().catch(showError)}
            >
              Read the cases yourself
            </button>
          </div>
          <small class="muted">
            It holds the cases’ names, and no pixels or masks. Readers open it on this screen, with
            their own copy of the scans.
          </small>
        </Card>
        <Card
          title="What has come back"
          actions={
            <button type="button" class="button" onClick={() => choose(false)}>
              Add reading files
            </button>
          }
        >
          <Grid cases={included} />
        </Card>
      </div>
    </Page>
  );
}
