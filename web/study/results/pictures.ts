// Slices with the readers' outlines, side by side in one SVG.

import type { Figure } from "../../charts/content.ts";
import { addLegend, element } from "../../charts/svg.ts";
import type { Picture, PictureOf, Study } from "../../wasm/cohort.js";
import { cohort } from "../../workers/cohort.ts";
import { awaitsFiles, openCases } from "../files.ts";
import { viewCase } from "../viewer.ts";

/** Brighter than the charts' colours, since they lie on grey. */
const COLOURS = [
  "#f0e442",
  "#2fc6b4",
  "#ff8fcf",
  "#56b4e9",
  "#ffa630",
  "#ff6a3d",
  "#b39dff",
  "#9be564",
];
const [GAP_PX, LABEL_PX, LARGEST_PX, SMALLEST_PX] = [8, 20, 240, 130];

/** Drawing again, as on a resize or another choice of ICC, reads no scan twice. */
const recent = new Map<string, Promise<Picture>>();
const KEPT = 24;

function pictureOf({ cases, design, protocol }: Study, wanted: PictureOf): Promise<Picture> {
  const own = cases.find(({ id }) => id === wanted.case);
  if (!own || awaitsFiles(own))
    return Promise.reject(new Error("Drop the cohort’s folder again to see the scans."));
  const key = JSON.stringify([wanted, own.result?.key, own.result?.stamp, protocol.window]);
  const picture =
    recent.get(key) ??
    openCases([own]).then((files) =>
      cohort.run("picture", [design, protocol, { ...own, result: undefined }, files, wanted]),
    );
  picture.catch(() => recent.delete(key));
  recent.set(key, picture);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
  return picture;
}

function asUrl({ size: [width, height], rgba }: Picture): string {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return canvas.toDataURL();
}

export function drawPictures(study: Study, wanted: [string, PictureOf][]): Figure["draw"] {
  return async (width) => {
    const pictures = await Promise.all(wanted.map(([, of]) => pictureOf(study, of)));
    const names = [...new Set(pictures.flatMap(({ outlines }) => outlines.map(([name]) => name)))];
    const colour = (name: string): string =>
      COLOURS[names.indexOf(name) % COLOURS.length] as string;
    const columns =
      width / wanted.length < SMALLEST_PX ? Math.min(wanted.length, 3) : wanted.length;
    const side = Math.min(LARGEST_PX, (width + GAP_PX) / columns - GAP_PX);
    const height = Math.ceil(wanted.length / columns) * (side + LABEL_PX + GAP_PX) - GAP_PX;

    const panels = pictures.map((picture, at) => {
      const [[label, of], [across, down]] = [wanted[at] as [string, PictureOf], picture.sizeMm];
      const [x, y] = [
        (at % columns) * (side + GAP_PX),
        Math.floor(at / columns) * (side + LABEL_PX + GAP_PX),
      ];
      const line = {
        fill: "none",
        "stroke-width": (1.4 * Math.max(across, down)) / side,
        "stroke-linecap": "round",
      };
      const panel = element(
        "g",
        { cursor: "pointer", "aria-label": label },
        element("rect", { x, y, width: side, height: side, fill: "#000" }),
        element(
          "svg",
          { x, y, width: side, height: side, viewBox: `0 0 ${across} ${down}` },
          element("image", {
            href: asUrl(picture),
            width: across,
            height: down,
            preserveAspectRatio: "none",
          }),
          ...picture.outlines
            .toReversed()
            .map(([name, d]) => element("path", { d, stroke: colour(name), ...line })),
        ),
        element("text", { x, y: y + side + 14, fill: "currentColor" }, label),
      );
      panel.addEventListener("click", () => viewCase(of.case));
      return panel;
    });
    const svg = element(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}`, "font-size": 11 },
      ...panels,
    );
    addLegend(
      svg,
      names.map((name) => [name, colour(name)]),
    );
    return svg;
  };
}
