import { type Signal, signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { ListedFile } from "./ui/listing.ts";

/** What the module of a place exports. */
export interface PlaceModule {
  Place: ComponentType;
  /** Shown in the header while the place is open. */
  Header?: ComponentType;
  /** Takes the files that are dropped anywhere on the page while the place is open. */
  onFiles: (files: ListedFile[]) => Promise<void>;
}

/** In the order of the work. Each is downloaded when it is first opened. */
export const PLACES = {
  Annotate: () => import("./annotate/AnnotatePlace.tsx"),
  Study: () => import("./study/StudyPlace.tsx"),
  Model: () => import("./model/ModelPlace.tsx"),
} satisfies Record<string, () => Promise<PlaceModule>>;

export type PlaceName = keyof typeof PLACES;

export const place: Signal<PlaceName> = signal("Annotate");
