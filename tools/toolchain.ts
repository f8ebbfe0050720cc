import { existsSync } from "node:fs";
import { attempt } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

function hasWasmTarget(): boolean {
  const libraries = attempt("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

export function addWasmTarget(): void {
  if (hasWasmTarget()) return;
  console.error(`Adding Rust's ${WASM_TARGET} target…`);
  // Without a route to its server, rustup waits and never fails.
  attempt("rustup", ["target", "add", WASM_TARGET], 300);
  if (hasWasmTarget()) return;
  console.error(`Install Rust from https://rustup.rs, then run: rustup target add ${WASM_TARGET}`);
  process.exit(1);
}

/** Where cargo builds. */
export function targetFolder(): string {
  return JSON.parse(attempt("cargo", ["metadata", "--no-deps", "--format-version=1"]) ?? "")
    .target_directory;
}
