// Times each entry of the npm package beside that engine's own package, in headless Chromium.
// Usage: node run.js [--package FOLDER] [--engine NAME]... [--repeats N] [--calls] [--json]
// With --calls it times single calls instead, in Node too.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { getHeapStatistics } from "node:v8";

import { launch, serve } from "../tests/support/browser.js";
import { WEB } from "../tests/support/paths.js";

const ENGINES = ["jolt", "physx", "rapier"];
// Without these, Chromium rounds its clock to 0.1 ms.
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

const { values: options } = parseArgs({
  options: {
    package: { type: "string", default: join(WEB, "pkg") },
    engine: { type: "string", multiple: true, default: ENGINES },
    repeats: { type: "string", default: "3" },
    calls: { type: "boolean", default: false },
    json: { type: "boolean", default: false },
  },
});
const repeats = Number(options.repeats);

function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

if (!Number.isInteger(repeats) || repeats < 1) refuse(`--repeats is ${options.repeats}: give a whole number from 1`);
if (!existsSync(join(WEB, "bench/node_modules"))) refuse("the engines' packages are missing: run `npm ci` in web/bench");
for (const engine of options.calls ? ["rapier"] : options.engine) {
  if (!ENGINES.includes(engine)) refuse(`there is no engine ${engine}: choose from ${ENGINES.join(", ")}`);
  if (!existsSync(join(options.package, engine))) refuse(`${options.package} has no ${engine}: run \`cargo xtask web\``);
}

const locate = (path) =>
  path.startsWith("/pkg/") ? join(resolve(options.package), path.slice("/pkg/".length)) : join(WEB, "bench", path);

/** Runs `work` in a fresh page. */
async function inPage(browser, address, work, argument) {
  const page = await browser.newPage();
  await page.route(`${address}/`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...ISOLATED } });
  });
  await page.route(`${address}/**/*.mjs`, (route) => {
    return route.fulfill({ path: locate(new URL(route.request().url()).pathname), contentType: "text/javascript" });
  });
  await page.goto(address);
  const result = await page.evaluate(work, argument);
  await page.close();
  return result;
}

async function measureSteps(browser, address) {
  const work = async ([engine, repeats]) => (await import("/page/measure.js")).measure(engine, repeats);
  const rows = [];
  for (const engine of options.engine) rows.push(await inPage(browser, address, work, [engine, repeats]));
  return rows;
}

async function measureCalls(browser, address) {
  const entry = await import(pathToFileURL(locate("/pkg/rapier/index.js")));
  const inNode = await (await import("./page/calls.js")).measureCalls(entry, () => getHeapStatistics().used_heap_size);
  // A page cannot see its heap that finely.
  const work = async () => (await import("/page/calls.js")).measureCalls(await import("/pkg/rapier/index.js"), () => NaN);
  const inBrowser = await inPage(browser, address, work);
  return [...inNode.map((row) => ({ in: "Node", ...row })), ...inBrowser.map((row) => ({ in: "Chromium", ...row }))];
}

const server = await serve(locate);
const browser = await launch();
try {
  const results = await (options.calls ? measureCalls : measureSteps)(browser, server.address);
  if (options.json) {
    console.log(JSON.stringify({ browser: browser.version(), results }, null, 2));
  } else {
    const short = (_, value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
    console.table(JSON.parse(JSON.stringify(results, short)));
  }
} finally {
  await browser.close();
  server.close();
}
