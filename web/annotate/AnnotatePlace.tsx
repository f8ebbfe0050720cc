import { ChartSpline, GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { isModelFile, openModelFile } from "../model/scoring/chosen.ts";
import { ScoreSlot } from "../model/scoring/ScoreSlot.tsx";
import { explainer, startTour } from "../teach/lessons.ts";
import { SiteCases } from "../teach/SiteCases.tsx";
import { pickFiles } from "../ui/files.ts";
import { type ListedFile, opened } from "../ui/listing.ts";
import type { MenuItem } from "../ui/Menu.tsx";
import { showError } from "../ui/notify.ts";
import { ScanHeader } from "./Header.tsx";
import { Maps } from "./maps/Maps.tsx";
import { openFiles } from "./open/open.ts";
import { Welcome } from "./open/Welcome.tsx";
import { Features } from "./panel/Features.tsx";
import { Segments } from "./panel/Segments.tsx";
import { scan } from "./session.ts";
import { Workspace } from "./Workspace.tsx";

const OPEN_MODEL: MenuItem = {
  label: "Model to score with…",
  icon: ChartSpline,
  run: async () => openModelFile(await pickFiles()),
};

export function Header(): JSX.Element {
  return <ScanHeader opens={[OPEN_MODEL]} />;
}

export async function onFiles(dropped: ListedFile[]): Promise<void> {
  const files = await opened(dropped);
  openModelFile(files.filter(isModelFile));
  openFiles(files.filter((file) => !isModelFile(file)));
}

export function Place(): JSX.Element {
  if (!scan.value) {
    return (
      <Welcome>
        <SiteCases />
        <button type="button" class="button quiet" onClick={() => startTour().catch(showError)}>
          <GraduationCap size={16} aria-hidden /> New to radiomics? Take the tour
        </button>
      </Welcome>
    );
  }
  const Explainer = explainer.value;
  return (
    <Workspace>
      <Segments />
      <Maps />
      <ScoreSlot />
      {Explainer ? <Explainer /> : <Features />}
    </Workspace>
  );
}
