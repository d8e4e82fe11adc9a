// Each of the four jobs in a real browser, with the numbers compared with the command's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, settled, shell, startBrowser } from "./explorer.js";

const open = await startBrowser();

/** Checks that each report is what the command below it prints, and returns the reports. */
async function checkReports(page, count) {
  await settled(page);
  const reports = await page.locator("pre.report").allTextContents();
  const commands = await page.locator("pre.report + .command code").allTextContents();
  assert.equal(reports.length, count);
  assert.deepEqual(reports, commands.map(shell));
  return reports;
}

async function save(page, label) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label, exact: true }).click(),
  ]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return readFileSync(join(folder, file.suggestedFilename()));
}

/** Checks that the saved figure has the bytes of the command that is shown with it. */
async function checkFigure(page) {
  const saved = await save(page, "SVG");
  const line = await page.locator(".saver code").textContent();
  assert.equal(saved.toString().trimEnd(), shell(line.replace(/--out \S+$/, "--out -")));
}

/** The set and the period that the map names. */
async function named(page) {
  const [, moves, period] = /^\{(.*)\}: period (\d+)$/.exec(
    await page.locator(".readout").textContent(),
  );
  assert.equal(JSON.parse(shell(`sprague period '${moves}' --format json`)).period, Number(period));
  return moves.split(", ").map(Number);
}

test("the map names, shows and saves what the commands do", async (t) => {
  const page = await open(t, { view: "map", c: "100" });
  await settled(page);
  const [map, position] = [page.locator("canvas"), { x: 215, y: 170 }];
  await map.click({ position });
  await map.hover({ position });
  const [a, b, c] = await named(page);
  assert.ok(a < b && b < c && c === 100);
  const [period] = await checkReports(page, 2);
  assert.ok(period.includes(`{${a}, ${b}, 100}`));
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.locator(".saver code", { hasText: "--x-range 25..75" }).waitFor();
  await checkFigure(page);
  await page.reload();
  assert.equal((await checkReports(page, 2))[0], period);
  await page.locator(".saver code", { hasText: "--x-range 25..75" }).waitFor();
});

test("the keyboard zooms into a huge map, down to single sets, in a narrow window", async (t) => {
  const state = { view: "map", c: "10^12", x: "0.6001234567", y: "0.8134567891", width: "1e-9" };
  const page = await open(t, state, { width: 360, height: 700 });
  await page.locator(".saver code").waitFor();
  for (const key of ["+", "+", "+", "+", "+", "+", "+", "ArrowRight"])
    await page.locator("canvas").press(key);
  await settled(page);
  await page.locator("canvas").press("Enter");
  const [a, b, c] = await named(page);
  assert.ok(Math.abs(a - 600_123_456_700) <= 1 && Math.abs(b - 813_456_789_100) <= 1 && c === 1e12);
  await checkReports(page, 2);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("a game is solved, and won by following the hints", async (t) => {
  const page = await open(t, { view: "game" });
  await page.getByLabel("Rules").fill("kayles");
  await page.getByLabel("Rules").press("Enter");
  await page.getByText("period 12").waitFor();
  await checkReports(page, 2);
  await checkFigure(page);
  await page.getByLabel("Heaps", { exact: true }).fill("5, 7");
  await page.getByRole("button", { name: "New game" }).click();
  await page.getByLabel("Show hints").check();
  await page.getByRole("button", { name: /^7 to/ }).first().waitFor();
  const hinted = await page
    .locator("button.wins")
    .evaluateAll((all) => all.map((one) => one.ariaLabel));
  const { moves } = JSON.parse(shell("sprague play kayles --heaps 5,7 --format json"));
  const winning = moves.map(
    ({ heap, to }) => `${heap} to ${to.toSorted().reverse().join(" + ")}, which wins`,
  );
  assert.deepEqual(hinted.toSorted(), winning.toSorted());

  const heaps = () => page.locator(".heap strong").allTextContents();
  const move = async (name) => {
    await page.getByRole("button", { name }).first().click();
    await settled(page);
  };
  await move(/which wins/);
  const later = await heaps();
  await page.reload();
  await settled(page);
  assert.deepEqual(await heaps(), later);
  await move("Undo");
  assert.deepEqual(await heaps(), ["5", "7"]);
  while ((await page.locator("button.wins").count()) > 0) await move(/which wins/);
  assert.match(await page.getByRole("status").textContent(), /you win/);
});

test("a family has its plot, its theorem, and a certificate that passes", async (t) => {
  const page = await open(t, { view: "family", family: "2,5,c", for: "c=6.." });
  const [theorem] = await checkReports(page, 1);
  assert.match(theorem, /^Theorem/);
  await checkFigure(page);
  const latex = (await save(page, "LaTeX")).toString().trimEnd();
  assert.equal(latex, shell("sprague prove --family 2,5,c --for c=6.. --format latex"));
  await save(page, "Certificate");
  assert.equal(
    shell("sprague verify certificate.json >/dev/null && echo passes").split(" ")[0],
    "passes",
  );
});

test("Bob wins the Putnam game by his pairs, as at the terminal", async (t) => {
  const page = await open(t, { view: "putnam", n: "3", pairs: "yes" });
  await checkReports(page, 1);
  await page.getByText("has 51 edges. Term 3 of OEIS A224327 is 51").waitFor();
  assert.equal(await page.locator("line.pair").count(), 13);
  await checkFigure(page);
  const [alice, bob] = [[], []];
  while ((await page.locator(".vertex.open").count()) > 0) {
    await page.locator(".vertex.open").last().press("Enter");
    await settled(page);
    const [, moved, answered] = /to (\d+), and Bob answered (\d+)/.exec(
      await page.getByRole("status").textContent(),
    );
    alice.push(moved);
    bob.push(answered);
  }
  assert.match(await page.getByRole("status").textContent(), /Bob wins/);
  const played = shell(`printf '${alice.join("\\n")}\\n' | sprague putnam 3 --play`);
  assert.deepEqual(
    [...played.matchAll(/Bob plays (\d+)/g)].map((found) => found[1]),
    bob,
  );
});

test("bad input gets its message beside the field, as text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  for (const [state, field, cause] of [
    [{ view: "game", rules: markup }, "rules", "<img"],
    [{ view: "game", rules: "set:/etc/hostname" }, "rules", "no file can be read"],
    [{ view: "game", heaps: "3, x" }, "heaps", "not a whole number"],
    [{ view: "map", c: "10^13" }, "c", "from 3 to 10^12"],
    [{ view: "map", c: "20", set: "5, 3" }, "set", "0 < a < b"],
    [{ view: "family", for: "n=" }, "for", ""],
  ]) {
    const page = await open(t, state);
    await page.locator(`#error-${field}:not(:empty)`, { hasText: cause }).waitFor();
    assert.equal(await page.locator('img[src="x"]').count(), 0);
  }
});

test("long work shows its progress, and is cancelled by Stop and by leaving", async (t) => {
  const page = await open(t, { view: "game", rules: "25,42,75,92,117", kind: "outcome" });
  const cancelled = () => page.waitForRequest((request) => request.method() === "DELETE");
  const stop = page
    .getByRole("region", { name: "The sequence" })
    .getByRole("button", { name: "Stop" });
  await Promise.all([cancelled(), stop.click()]);
  await page.getByText("Stopped.").waitFor();
  await page.getByRole("button", { name: "Solve" }).click();
  await stop.waitFor();
  await Promise.all([cancelled(), page.getByRole("link", { name: "Putnam" }).click()]);
});
