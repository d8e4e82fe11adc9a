// What the server refuses.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { folder, startExplorer } from "./explorer.js";

const address = await startExplorer();
const token = address.searchParams.get("token");

async function send(path, { body, ...options } = {}) {
  const [response] = await once(request(new URL(path, address), options).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const order = (command, values, options) =>
  send(`/${token}/jobs`, {
    method: "POST",
    body: JSON.stringify({ command, arguments: values }),
    ...options,
  });

/** The last answer of a job, so that it no longer counts as running. */
async function finished(answer) {
  while (answer.status === 202)
    answer = await send(`/${token}/jobs/${JSON.parse(answer.body).job}`);
  return answer;
}

test("the address is on the loopback, and the page has a strict policy", async () => {
  assert.match(address.href, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const { status, headers } = await send(address);
  assert.equal(status, 200);
  assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
});

test("a wrong token, Host or Origin gets 403", async () => {
  const wrong = token.replace(/.$/, (digit) => (digit === "0" ? "1" : "0"));
  for (const path of [
    "/",
    "/?token=",
    `/?token=${wrong}`,
    "/app.js",
    `/${wrong}/app.js`,
    `/${wrong}/jobs/0`,
  ]) {
    assert.equal((await send(path)).status, 403, path);
  }
  const game = { rules: "2,5,7" };
  for (const headers of [
    { host: `other.test:${address.port}` },
    { host: "127.0.0.1" },
    { origin: "http://other.test" },
    { origin: "null" },
  ]) {
    assert.equal((await send(address, { headers })).status, 403);
    assert.equal((await order("period", game, { headers })).status, 403);
  }
  const own = await order("period", game, { headers: { origin: address.origin } });
  assert.equal((await finished(own)).status, 200);
  assert.equal((await send(`/${token}/..%2FCargo.toml`)).status, 404);
});

test("no request reads or writes a file, or passes a bound", async () => {
  writeFileSync(join(folder, "moves.txt"), "2\n5\n");
  for (const [command, values, cause] of [
    ["period", { rules: "set:moves.txt" }, "no file can be read"],
    ["period", { rules: "file:moves.txt" }, "no file can be read"],
    ["losing", { rules: "set:-" }, "no file can be read"],
    ["turn", { rules: "set:moves.txt", position: [3] }, "no file can be read"],
    ["period", { rules: "2,5", out: "run" }, "does not take"],
    ["period", { file: "moves.txt" }, "does not take"],
    ["plot sequence", { rules: "2,5", out: "figure.svg" }, "does not take"],
    ["prove", { family: "1,n", parameters: "n=2..", certificate: "proof.json" }, "does not take"],
    ["table", { source: "moves.txt" }, "cannot run"],
    ["sweep", { max: 9 }, "cannot run"],
    ["losing", { rules: "2,5", heaps: "0..10^12" }, "goes up to"],
    ["putnam", { n: 17 }, "goes up to"],
    ["turn", { rules: "nim", position: ["10^9"] }, "heaps of this game"],
    ["board", { n: 2, moves: ["11"] }, "cannot move"],
    ["tile", { largest: 9, a: 0, b: 1, step: 0 }, "not on the map"],
  ]) {
    const answer = await finished(await order(command, values));
    assert.equal(answer.status, 422, command);
    assert.ok(JSON.parse(answer.body).error.includes(cause), answer.body);
  }
  assert.deepEqual(readdirSync(folder), ["moves.txt"]);
  assert.equal((await order("period", { rules: "1,".repeat(40_000) })).status, 413);
});

test("the jobs are bounded", async () => {
  const long = { rules: "25,42,75,92,117", outcome: true };
  const answers = await Promise.all(Array.from({ length: 10 }, () => order("period", long)));
  assert.deepEqual(answers.map(({ status }) => status).toSorted(), [
    ...Array(8).fill(202),
    503,
    503,
  ]);
  for (const { body } of answers.filter(({ status }) => status === 202)) {
    const job = `/${token}/jobs/${JSON.parse(body).job}`;
    await send(job, { method: "DELETE" });
    assert.equal((await send(job)).status, 404);
  }
});
