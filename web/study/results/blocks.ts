// From the analysis's content to the blocks that the page and the report show.

import { type Signal, signal } from "@preact/signals";
import type { Block } from "../../charts/content.ts";
import type { Part } from "../../report/report.ts";
import type { Block as Content, Study } from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { studyFeatures } from "../handover.ts";
import { fromJson } from "../json.ts";
import { withResults } from "../parcels.ts";
import { studyOfResults } from "../state.ts";
import { viewCase } from "../viewer.ts";
import { drawChart, type Follow } from "./charts.ts";
import { drawPictures } from "./pictures.ts";

/** The key of the feature that is shown in detail. */
export const openFeature: Signal<string | undefined> = signal();

const follow: Follow = (link, name) => {
  if (link === "case") viewCase(name);
  else openFeature.value = name;
};

export function blocksOf(contents: Content[], of: Study): Block[] {
  return contents.map((content): Block => {
    switch (content.kind) {
      case "table": {
        const { link, rows } = content.table;
        return {
          kind: "table",
          table: {
            ...content.table,
            rows: fromJson(rows),
            onPick: link && ((row) => follow(link, String(row[0]))),
          },
        };
      }
      case "figure":
        return { kind: "figure", figure: { ...content, draw: drawChart(content.chart, follow) } };
      case "pictures": {
        const hasPixels = of.cases.some(({ image }) => image.example === undefined);
        return {
          kind: "figure",
          figure: { ...content, wide: true, hasPixels, draw: drawPictures(of, content.pictures) },
        };
      }
      default:
        return content;
    }
  });
}

export async function reportPart(): Promise<Part | undefined> {
  const open = studyOfResults();
  if (!open || !studyFeatures.peek()) return undefined;
  const { findings } = await cohort.run("review", [withResults(open)], { urgent: true });
  if ("Err" in findings) throw new Error(findings.Err);
  const sections = findings.Ok.analysis.sections.map(({ title, blocks }) => ({
    title,
    blocks: blocksOf(blocks, open),
  }));
  return { title: open.protocol.title, sections };
}
