/** Does `work` on each item in turn, with no more than `lanes` at a time. A failure ends its lane. */
export function inLanes<T>(
  items: IterableIterator<T>,
  lanes: number,
  work: (item: T) => Promise<void>,
): Promise<void>[] {
  return Array.from({ length: lanes }, async () => {
    for (const item of items) await work(item);
  });
}
