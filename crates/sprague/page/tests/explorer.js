// Starts the explorer and a browser for a file of tests.
//
// SPRAGUE names the binary, and CHROMIUM the browser if that is not `chromium` on the PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

const binary = resolve(process.env.SPRAGUE ?? "../../../target/debug/sprague");

/** The folder in which the explorer and the commands run. */
export const folder = mkdtempSync(join(tmpdir(), "sprague-"));
after(() => rmSync(folder, { recursive: true }));

/** What a command line prints, whatever its exit status. */
export function shell(line) {
  const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}` };
  return execFileSync("sh", ["-c", `${line} -q; true`], {
    cwd: folder,
    env,
    encoding: "utf8",
  }).trimEnd();
}

/** Starts `sprague explore`, and returns the address that it prints. */
export async function startExplorer() {
  const server = spawn(binary, ["explore", "--no-open"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return new URL(line);
}

/** Starts the explorer, and returns a function that opens a view of it for one test. */
export async function startBrowser() {
  const address = await startExplorer();
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  after(() => browser.close());
  return async (test, state, viewport = { width: 1280, height: 900 }) => {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => new URL(request.url()).origin !== address.origin && faults.push(request.url()),
    );
    test.after(async () => {
      await page.close();
      if (faults.length > 0) throw new Error(faults.join("\n"));
    });
    await page.goto(`${address}#${new URLSearchParams(state)}`);
    return page;
  };
}

/** Waits until no work is going on. */
export async function settled(page) {
  await page.locator('.work[aria-busy="false"]').first().waitFor({ state: "attached" });
  await page.locator('.work[aria-busy="true"]').first().waitFor({ state: "detached" });
}
