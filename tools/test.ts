// Every check, quickest first.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { DATA, useOracles } from "./oracles.ts";
import { run } from "./shell.ts";
import { targetFolder } from "./toolchain.ts";

if (existsSync(DATA)) {
  useOracles();
} else if (process.env.CI === "true") {
  console.error(`CI needs the test data, and ${DATA} is missing. Set TREPHINE_DATA.`);
  process.exit(1);
}

run("cargo", ["fmt", "--check"]);
run("biome", ["ci", "--error-on-warnings"]);
run("cargo", [
  "clippy",
  "--workspace",
  "--all-targets",
  "--all-features",
  "--",
  "--deny",
  "warnings",
]);
run("cargo", ["test", "--workspace"]);
run("node", ["tools/wasm.ts"]);
run("tsc", []);
run("vite", ["build", "--mode", "test"]);
run("vite", ["build", "--mode", "single", "--outDir", "target/site"]);
run("node", ["tools/package.ts", "--built"]);
process.env.TREPHINE_CLI = join(targetFolder(), "debug/trephine");
run("playwright", ["test"]);

if (!existsSync(DATA)) {
  console.error("Passed on generated fixtures; the suites marked as skipped need TREPHINE_DATA.");
}
