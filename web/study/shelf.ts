// Keeps studies and readings in IndexedDB. Each record has a revision, so no tab overwrites another's.

import { type Signal, signal } from "@preact/signals";
import { type IDBPDatabase, unwrap } from "idb";
import { database, erasures, keysUnder } from "../storage/database.ts";
import { storesNothing } from "../storage/mode.ts";
import { notify } from "../ui/notify.ts";

/** Stored under a group's name and a record's. The record's parts follow, under longer keys. */
interface Heading {
  version: 1;
  revision: number;
}

/** Blobs by names that stand for their contents. Each is a part of its own, written only once. */
type Attached = Map<string, Blob>;

/** The part that holds the rest of the record. As a number, it sorts before the attached ones. */
const VALUE = 0;

type Key = [group: string, name: string, part?: typeof VALUE | string];

export type ShelfState = "saved" | "saving" | "unsaved";

const connect = (): Promise<IDBPDatabase> => database("study", ["studies", "readings"]);

/** One store of the database. A key is a group's name and a record's. */
export class Shelf<T extends object & { attached?: Attached }> {
  readonly state: Signal<ShelfState> = signal("saved");
  readonly #store: string;
  readonly #rescue: { label: string; run: () => void };
  readonly #revisions = new Map<string, number>();
  /** What storage lacks, by its key as JSON. */
  readonly #unsaved = new Map<string, T | undefined>();
  /** What this tab has open, and last knew to be in storage. */
  #saved = new Map<string, T | undefined>();
  #hasWarned = false;
  #isWriting = false;
  #isInFile = false;

  /** `rescue` saves to a file what storage would not take. */
  constructor(store: "studies" | "readings", rescue: { label: string; run: () => void }) {
    [this.#store, this.#rescue] = [store, rescue];
    erasures.subscribe(() => {
      this.#revisions.clear();
      for (const key of this.#saved.keys()) this.#miss(key);
    });
    addEventListener("beforeunload", (event) => this.isAtRisk() && event.preventDefault());
  }

  isAtRisk(): boolean {
    return this.#unsaved.size > 0 && !this.#isInFile;
  }

  savedToFile(): void {
    this.#isInFile = true;
  }

  /** Finds out whether another tab has replaced or removed a record that this one has open. */
  async verify(group: string, name: string): Promise<void> {
    const key = JSON.stringify([group, name]);
    if (!this.#saved.get(key)) return;
    const stored: Heading | undefined = await (await connect()).get(this.#store, [group, name]);
    if (!this.#isWriting && stored?.revision !== this.#revisions.get(key)) this.#miss(key);
  }

  /** Storage has lost a record. The next change stores it again, unless another tab's is there. */
  #miss(key: string): void {
    const value = this.#saved.get(key);
    this.#saved.delete(key);
    if (value === undefined || this.#unsaved.has(key)) return;
    this.#unsaved.set(key, value);
    this.state.value = "unsaved";
  }

  /** The group's records, with this tab's own where storage would not take them. */
  async read(group: string): Promise<Map<string, T>> {
    const found = new Map<string, T | undefined>();
    try {
      const { store, done } = (await connect()).transaction(this.#store);
      const [keys, records] = await Promise.all([
        store.getAllKeys(keysUnder(group)),
        store.getAll(keysUnder(group)),
        done,
      ]);
      let isWanted = false;
      for (const [at, [, name, part]] of (keys as Key[]).entries()) {
        const key = JSON.stringify([group, name]);
        if (part === undefined) isWanted = records[at].version === 1 && !this.#unsaved.has(key);
        if (!isWanted) continue;
        if (part === undefined) this.#revisions.set(key, (records[at] as Heading).revision);
        else if (part === VALUE) found.set(key, records[at]);
        else found.get(key)?.attached?.set(part, records[at]);
      }
    } catch {
      // With no storage there is nothing to resume, and the first write says so.
    }
    this.#saved = found;
    const all = [...found, ...this.#unsaved].map(
      ([key, value]) => [JSON.parse(key) as [string, string], value] as const,
    );
    return new Map(
      all.flatMap(([[own, name], value]) =>
        own === group && value !== undefined ? [[name, value]] : [],
      ),
    );
  }

  /** `undefined` removes the record. */
  put(group: string, name: string, value: T | undefined): void {
    this.#unsaved.set(JSON.stringify([group, name]), value);
    this.#isInFile = false;
    if (!this.#isWriting) this.#writeAll();
  }

  async #writeAll(): Promise<void> {
    const [failed, hadWarned] = [new Map<string, unknown>(), this.#hasWarned];
    const next = (): string | undefined => this.#unsaved.keys().find((key) => !failed.has(key));
    const erased = erasures.peek();
    this.#isWriting = true;
    if (!hadWarned) this.state.value = "saving";
    for (let key = next(); key; key = next()) {
      const value = this.#unsaved.get(key);
      const error = await this.#write(key, value).catch((error: Error) => error);
      // An erasure either stopped this write or waited for it, and then took it too.
      if (erasures.peek() !== erased) break;
      if (error) {
        failed.set(key, error);
      } else {
        this.#saved.set(key, value);
        if (this.#unsaved.get(key) === value) this.#unsaved.delete(key);
      }
    }
    this.#isWriting = false;
    this.state.value = this.#unsaved.size > 0 ? "unsaved" : "saved";
    this.#hasWarned = failed.size > 0;
    if (failed.size === 0 || hadWarned || storesNothing.peek()) return;
    const { name } = [...failed.values()][0] as Error;
    const causes: Record<string, string> = {
      ConstraintError: "Another tab has saved other work on this study",
      QuotaExceededError: "The browser’s storage is full",
    };
    const text = `${causes[name] ?? "The browser’s storage failed"}, so your last change is not autosaved. It is still here: save it to a file.`;
    notify({ kind: "error", text, action: this.#rescue });
  }

  async #write(key: string, value: T | undefined): Promise<void> {
    const writing = (await connect()).transaction(this.#store, "readwrite");
    const revision = this.#revisions.get(key) ?? 0;
    const [own, store]: [[string, string], IDBObjectStore] = [
      JSON.parse(key),
      unwrap(writing.store),
    ];
    const replace = async (): Promise<void> => {
      const [stored, keys] = await Promise.all([
        writing.store.get(own) as Promise<Heading | undefined>,
        writing.store.getAllKeys(IDBKeyRange.bound([...own, ""], [...own, []])),
      ]);
      if (stored && stored.revision !== revision)
        throw new DOMException("changed", "ConstraintError");
      const lacking = new Map(value?.attached);
      for (const old of keys as [string, string, string][])
        if (!lacking.delete(old[2])) store.delete(old);
      for (const [name, blob] of lacking) store.put(blob, [...own, name]);
      store.put(value?.attached ? { ...value, attached: new Map() } : value, [...own, VALUE]);
      store.put({ version: 1, revision: revision + 1 } satisfies Heading, own);
    };
    // Whatever fails, the record and what is attached to it stay as they were.
    const undo = (error: unknown): never => {
      if (!writing.error) writing.abort();
      throw error;
    };
    await Promise.all([replace().catch(undo), writing.done]);
    this.#revisions.set(key, revision + 1);
  }
}
