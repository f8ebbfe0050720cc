import * as cohort from "../wasm/cohort.js";
import { serve } from "./serve.ts";
import { contentsOf } from "./stream.ts";

serve(cohort, async (argument) => {
  const blobs = (argument as Partial<cohort.ParcelBlobs> | undefined)?.blobs;
  if (!blobs) return argument;
  const received = new cohort.Received();
  if (blobs.length > 0) for await (const bytes of contentsOf(blobs)) received.push(bytes);
  return received;
});
