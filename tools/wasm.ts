// Builds the wasm modules and their bindings into web/wasm: those named, or else all. `--quick` skips
// the slow optimisations.

import { join } from "node:path";
import { run } from "./shell.ts";
import { addWasmTarget, targetFolder, WASM_TARGET } from "./toolchain.ts";

const MODULES = ["painter", "engine", "codecs", "modeller"];

const named = MODULES.filter((name) => process.argv.includes(name));
const wanted = named.length > 0 ? named : MODULES;

addWasmTarget();
// An install from git can be given no arguments.
const profile =
  process.argv.includes("--quick") || process.env.TREPHINE_QUICK ? "quick" : "release";
const packages = wanted.flatMap((name) => ["--package", `trephine-${name}`]);
const build = ["build", "--target", WASM_TARGET, "--profile", profile, ...packages];
run("cargo", build);
for (const name of wanted) bind(name, name);
// The engine again, with the Study screen's jobs, which the first screens do not download.
if (named.length === 0) {
  run("cargo", [...build, "--features", "trephine-engine/cohort"]);
  bind("engine", "cohort");
}

function bind(crate: string, name: string): void {
  const module = join(targetFolder(), WASM_TARGET, profile, `trephine_${crate}.wasm`);
  run("cargo", ["run", "--quiet", "--package", "trephine-bindgen", "--", module, name, "web/wasm"]);
}
