// The browser frees an opened file, or a copy of a study, only when it collects the page's garbage.
// Left to itself it waits for the heap to fill, by which time they take hundreds of megabytes.

/** V8 starts a collection when this much memory is claimed. Untouched, it is never resident. */
const CLAIM_BYTES = 128 << 20;

export function inviteCollection(): void {
  try {
    new ArrayBuffer(CLAIM_BYTES).transfer(0);
  } catch {
    // A browser that is this short of memory has collected already.
  }
}
