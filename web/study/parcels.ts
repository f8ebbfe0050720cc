// The cases' features and overlaps, which the page only passes on. A case's result names its parcel.
// Each is a blob, so that no job needs a copy of them all, and the browser may move them to disk.

import type { Case, Parcels, Study, StudyBlobs } from "../wasm/cohort.js";
import { studyJson } from "./json.ts";

let held: Parcels = new Map();

export function holdParcels(parcels: Parcels): void {
  for (const [id, blob] of parcels) held.set(id, blob);
}

export function parcelsOf(cases: Case[]): Parcels {
  const found: Parcels = new Map();
  for (const { result } of cases) {
    const blob = result?.parcel && held.get(result.parcel.id);
    if (result?.parcel && blob) found.set(result.parcel.id, blob);
  }
  return found;
}

export function keepParcelsOf(cases: Case[]): void {
  held = parcelsOf(cases);
}

export function withResults(study: Study): StudyBlobs {
  return { blobs: [studyJson(study), ...parcelsOf(study.cases).values()] };
}

export function withoutResults(study: Study): StudyBlobs {
  return { blobs: [studyJson(study)] };
}
