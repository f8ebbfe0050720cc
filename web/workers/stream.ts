// Reading blobs with no garbage, which a busy worker would not collect.

/** Kept from job to job, since fresh memory is slow to touch. */
let room = new ArrayBuffer(0);

/** Chromium collects a reader that only its own pending read refers to, and that read never ends. */
let reader: ReadableStreamBYOBReader | undefined;

/** The bytes of each blob, from one stream. They are good until the next are asked for. */
export async function* contentsOf(blobs: Blob[]): AsyncGenerator<Uint8Array, undefined> {
  for (const { size } of blobs) if (room.byteLength < size) room = new ArrayBuffer(size);
  reader = new Blob(blobs).stream().getReader({ mode: "byob" });
  for (const { size } of blobs) {
    for (let filled = 0; filled < size;) {
      const rest = new Uint8Array(room, filled, size - filled);
      // Each read hands `room` over and back, which the garbage collector counts as new memory.
      const { value, done } = await reader.read(rest, { min: rest.length });
      if (done) throw new Error("A file ended early.");
      [room, filled] = [value.buffer, filled + value.length];
    }
    yield new Uint8Array(room, 0, size);
  }
}
