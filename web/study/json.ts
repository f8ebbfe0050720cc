// What grows with a cohort goes to the workers and back as the bytes of its JSON, where `null`
// stands for `undefined`.

import type { Json, Study } from "../wasm/cohort.js";

/** One long string would leave several times its size in garbage. */
const CASES_AT_ONCE = 40;

export function toJson<T>(value: T): Json<T> {
  return new TextEncoder().encode(withNulls(value)) as Uint8Array as Json<T>;
}

export function fromJson<T>(json: Json<T>): T {
  return withoutNulls(JSON.parse(new TextDecoder().decode(json))) as T;
}

const blobs = new WeakMap<Study, Blob>();

/** Each change of the study is both stored and analysed, and is written out once. */
export function studyJson(study: Study): Blob {
  const { cases, ...rest } = study;
  function* pieces(): Generator<string> {
    yield '{"cases":[';
    for (let at = 0; at < cases.length; at += CASES_AT_ONCE)
      yield (at > 0 ? "," : "") + JSON.stringify(cases.slice(at, at + CASES_AT_ONCE)).slice(1, -1);
    yield `],${withNulls(rest).slice(1)}`;
  }
  const blob = blobs.get(study) ?? new Blob(Array.from(pieces(), (piece) => new Blob([piece])));
  blobs.set(study, blob);
  return blob;
}

/** Left out, a setting that is switched off would come back as its default. */
function withNulls(value: unknown): string {
  return JSON.stringify(value, (_, part) => part ?? null);
}

/** A reviver would delete these keys, which Rust would then give their defaults. */
function withoutNulls(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value ?? undefined;
  const parts = value as Record<string, unknown>;
  for (const key in parts) parts[key] = withoutNulls(parts[key]);
  return parts;
}
