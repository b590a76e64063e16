// The conformance scenarios in wasm, judged against the same ledgers as natively.
// FILTER=text runs only those whose name holds the text, and QUICK=1 skips the heavy ones.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { launch, serve } from "./support/browser.js";
import { TARGET, WEB } from "./support/paths.js";
import { createPlayer } from "./support/player.js";

const FILE = join(TARGET, "wasm32-unknown-unknown/release/anyphys_web_conformance.wasm");
const SECONDS_PER_CELL = 300;

const module = await WebAssembly.compile(readFileSync(FILE));
const { engines, scenarios } = (await createPlayer(module)).list();

async function inNode() {
  const worker = new Worker(join(WEB, "tests/support/player-worker.js"), { workerData: module });
  return {
    async play(...cell) {
      worker.postMessage(cell);
      return (await once(worker, "message"))[0];
    },
    close: () => worker.terminate(),
  };
}

async function inChromium() {
  const server = await serve((path) => (path === "/scenarios.wasm" ? FILE : join(WEB, path)));
  const browser = await launch();
  const page = await browser.newPage();
  await page.goto(server.address);
  const player = await page.evaluateHandle(async () => {
    const { createPlayer } = await import("/tests/support/player.js");
    return createPlayer(await WebAssembly.compileStreaming(fetch("/scenarios.wasm")));
  });
  server.close();
  return {
    play: (...cell) => player.evaluate((player, cell) => player.play(...cell), cell),
    close: () => browser.close(),
  };
}

/** Plays one cell. A host that hangs or dies is `lost`. */
async function play(host, scenario, engine) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, SECONDS_PER_CELL * 1000, `no answer in ${SECONDS_PER_CELL} s`);
  });
  try {
    return await Promise.race([host.play(scenario, engine), late]);
  } catch (error) {
    return { outcome: "crash", problems: [String(error)], lost: true };
  } finally {
    clearTimeout(timer);
  }
}

async function playAll(context, start) {
  const counts = Object.fromEntries(engines.map((engine) => [engine, {}]));
  const failures = [];
  let host = await start();
  for (const [scenario, { name, isHeavy }] of scenarios.entries()) {
    if (isHeavy && process.env.QUICK) continue;
    if (!name.includes(process.env.FILTER ?? "")) continue;
    for (const [index, engine] of engines.entries()) {
      const { outcome, problems, lost } = await play(host, scenario, index);
      counts[engine][outcome] = (counts[engine][outcome] ?? 0) + 1;
      if (!["pass", "unsupported", "deviation"].includes(outcome)) {
        failures.push(`${name} on ${engine}: ${outcome}\n  ${problems.join("\n  ")}`);
      }
      if (lost) {
        await host.close();
        host = await start();
      }
    }
  }
  await host.close();
  for (const engine of engines) context.diagnostic(`${engine}: ${JSON.stringify(counts[engine])}`);
  assert.ok(failures.length === 0, failures.join("\n"));
  assert.ok(engines.every((engine) => Object.keys(counts[engine]).length > 0), "no scenario ran");
}

test("the scenario module holds all three engines and imports only a clock", () => {
  assert.deepEqual(engines, ["jolt", "physx", "rapier"]);
  assert.deepEqual(WebAssembly.Module.imports(module).map(({ module, name }) => `${module}.${name}`), ["clock.now"]);
});

test("a trap is one cell, and the next is played on a fresh instance", async () => {
  const player = await createPlayer(module);
  const trapped = await player.play(scenarios.length, 0);
  assert.equal(trapped.outcome, "crash");
  assert.match(trapped.problems[0], /index out of bounds/);
  const freeFall = scenarios.findIndex(({ name }) => name === "body/free_fall");
  assert.equal((await player.play(freeFall, 0)).outcome, "pass");
});

test("the docs list the scenarios that need threads, which the module leaves out", (context) => {
  const folder = join(WEB, "../conformance/src/scenarios");
  const threaded = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".rs"))
    .flatMap((file) => readFileSync(join(folder, file), "utf8").split("Scenario::new(").slice(1))
    .filter((declaration) => declaration.includes(".threaded()"))
    .map((declaration) => declaration.split('"')[1]);
  const listed = readFileSync(join(WEB, "../docs/web.md"), "utf8").match(/(?<=^- `)\w+\/\w+(?=`$)/gm);
  assert.deepEqual(listed.sort(), threaded.sort());
  context.diagnostic(`not played: ${threaded.join(", ")}`);
});

test("the scenarios", { concurrency: 2 }, async (context) => {
  await Promise.all([
    context.test("in Node", (context) => playAll(context, inNode)),
    context.test("in Chromium", (context) => playAll(context, inChromium)),
  ]);
});
