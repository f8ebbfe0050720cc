// Builds the npm package into lib/. `--built` takes the wasm modules as they are.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import { ROOT, run } from "./shell.ts";
import { singleFile } from "./site/singleFile.ts";

const PUBLIC_MODULES = ["index", "annotator", "headless", "source", "types"];
const PAGE_MODULE = "virtual:annotator-page";

// npm runs this for a pack and for an install from git, but also for every install in a checkout.
const { npm_lifecycle_event, npm_command = "", INIT_CWD = "" } = process.env;
const isOwnInstall = !["pack", "publish"].includes(npm_command) && INIT_CWD.startsWith(ROOT);
if (npm_lifecycle_event === "prepare" && isOwnInstall) process.exit();

if (!process.argv.includes("--built"))
  run("node", ["tools/wasm.ts", "painter", "engine", "codecs"]);
const common = { root: ROOT, configFile: false, publicDir: false, logLevel: "warn" } as const;

/** The site's own page, with its policy, starting the embedded screen. */
const embeddedEntry: Plugin = {
  name: "embedded-entry",
  transformIndexHtml: {
    order: "pre",
    handler: (html) => html.replace("/web/main.tsx", "/web/embed/frame.tsx"),
  },
};
const { output } = (await build({
  ...common,
  mode: "single",
  plugins: [embeddedEntry, singleFile()],
  build: { target: "es2023", write: false },
})) as Rolldown.RolldownOutput;
const page = output.find((file) => file.type === "asset")?.source;

// A library's wasm is inlined, so no bundler or server has to know of it.
await build({
  ...common,
  plugins: [
    {
      name: "annotator-page",
      resolveId: (id) => (id === PAGE_MODULE ? `\0${id}` : undefined),
      load: (id) =>
        id === `\0${PAGE_MODULE}` ? `export default ${JSON.stringify(page)}` : undefined,
    },
  ],
  build: {
    target: "es2023",
    outDir: "lib",
    lib: { entry: { trephine: "web/embed/index.ts" }, formats: ["es"] },
  },
});

run("tsc", ["--project", "tsconfig.package.json"]);
for (const name of PUBLIC_MODULES) {
  copyFileSync(join(ROOT, `target/types/embed/${name}.d.ts`), join(ROOT, `lib/${name}.d.ts`));
}
