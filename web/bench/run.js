// Times each entry of the npm package beside that engine's own package, in headless Chromium.
// Usage: node run.js [--package FOLDER] [--engine NAME]... [--repeats N] [--json]

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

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
for (const engine of options.engine) {
  if (!ENGINES.includes(engine)) refuse(`there is no engine ${engine}: choose from ${ENGINES.join(", ")}`);
  if (!existsSync(join(options.package, engine))) refuse(`${options.package} has no ${engine}: run \`cargo xtask web\``);
}

const locate = (path) =>
  path.startsWith("/pkg/") ? join(resolve(options.package), path.slice("/pkg/".length)) : join(WEB, "bench", path);

async function measure(browser, address, engine) {
  const page = await browser.newPage();
  await page.route(`${address}/`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...ISOLATED } });
  });
  await page.route(`${address}/**/*.mjs`, (route) => {
    return route.fulfill({ path: locate(new URL(route.request().url()).pathname), contentType: "text/javascript" });
  });
  await page.goto(address);
  const row = await page.evaluate(
    async ([engine, repeats]) => (await import("/page/measure.js")).measure(engine, repeats),
    [engine, repeats],
  );
  await page.close();
  return row;
}

const server = await serve(locate);
const browser = await launch();
const results = [];
try {
  for (const engine of options.engine) results.push(await measure(browser, server.address, engine));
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
