// The peers' workloads in Firefox. Playwright drives only its own builds of it, so this uses Puppeteer.

import { launch } from "puppeteer-core";
import { firefoxPath } from "../../browser.ts";
import type { Workloads } from "../bench.ts";
import { IBSI_CT, large, SMALL } from "../cases.ts";
import { peerSettings, timeExtraction, warmPeers } from "../extraction.ts";

export const workloads: Workloads = {
  async *firefox(bench) {
    const executablePath = firefoxPath();
    if (!executablePath) return console.error("Firefox was not found. Set FIREFOX to time it.");
    const browser = await launch({ browser: "firefox", executablePath });
    try {
      for (const workload of ["W1", "W2", "W3M"] as const) {
        const settings = await peerSettings(bench, workload);
        for (const one of workload === "W3M" ? [IBSI_CT] : [SMALL, IBSI_CT, large()]) {
          const peers = warmPeers(workload, one, ["pictologics"]);
          const page = await browser.newPage();
          await page.goto(bench.harnessUrl);
          await page.waitForFunction("globalThis.harness");
          await (await page.$("input#files"))?.uploadFile(one.image, one.mask);
          const method = { settings, modality: one.modality };
          const { seconds } = await page.evaluate(timeExtraction, { method, threads: 1 });
          await page.close();
          const name = `${workload} ${one.name}`;
          yield {
            workload: "firefox",
            case: name,
            interface: "browser",
            threads: 1,
            seconds,
            peers,
          };
        }
      }
    } finally {
      await browser.close();
    }
  },
};
