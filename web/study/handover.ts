// What the Study screen offers to the Model screen. Importing this loads nothing else of it.

import { type Signal, signal } from "@preact/signals";
import type { Modality, Recipe } from "../wasm/engine.js";

export interface StudyFeatures {
  title: string;
  /** CSV with a row for each lesion: `case`, `patient`, `volume_mm3`, then a column for each feature. */
  table: () => Promise<string>;
  /** Changes when `table` does. */
  tableHash: string;
  rows: number;
  /** CSV: `case` and `outcome`. Only the example study has it. */
  outcomes: string | undefined;
  recipe: Recipe;
  modality: Modality | undefined;
  /** CSV: `feature`, `icc`, `ccc`, `dynamic_range`; a cell is empty where there is no value. */
  robustness: string | undefined;
  /** The features that the user saved as robust, by their columns' names. */
  selection: string[] | undefined;
  readers: number;
  hasRetest: boolean;
}

/** Set while the open study has features. */
export const studyFeatures: Signal<StudyFeatures | undefined> = signal();
