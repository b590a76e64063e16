// The package as a user gets it: packed, and installed into an empty project elsewhere.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { build, createServer } from "vite";

import { launch, serve } from "./support/browser.js";
import { TARGET, WEB } from "./support/paths.js";

const ENGINES = ["jolt", "physx", "rapier"];
const ENTRIES = [...ENGINES, "all"];

const project = mkdtempSync(join(tmpdir(), "anyphys-consumer-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

function run(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, `${program} ${words.join(" ")}\n${stdout}${stderr}`);
  return stdout.trim();
}

/** A cube of 1 m rests with its centre half a metre up, on each engine of the entry. */
function assertRests(heights, entry) {
  assert.deepEqual(Object.keys(heights), entry === "all" ? ENGINES : [entry]);
  for (const height of Object.values(heights)) assert.ok(Math.abs(height - 0.5) < 0.005, `${entry}: ${height}`);
}

async function open(address) {
  const page = await browser.newPage();
  await page.goto(address);
  return page;
}

cpSync(join(WEB, "tests/consumer"), project, { recursive: true });
writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
const tarball = run("npm", "pack", "--silent", join(WEB, "pkg"));
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

test("it type-checks under strict tsc, with the docs of the Rust source", () => {
  run(process.execPath, join(WEB, "node_modules/typescript/bin/tsc"));
  const declarations = readFileSync(join(project, "node_modules/anyphys/jolt/module.d.ts"), "utf8");
  assert.match(declarations, /m\/s².*\s+(\*\/\s+)?gravity\?: Vec3/);
  assert.doesNotMatch(declarations, /```/);
});

test("a box falls in Node", async () => {
  const { drop } = await import(pathToFileURL(join(project, "compiled/main.js")));
  for (const entry of ENTRIES) assertRests(await drop(entry), entry);
});

test("a box falls in a page with no bundler", async (context) => {
  const server = await serve((path) => join(project, path));
  context.after(server.close);
  const page = await open(server.address);
  const drop = async () => {
    const { dropOnEach } = await import("/compiled/drop.js");
    return dropOnEach(await import("/node_modules/anyphys/all/index.js"));
  };
  assertRests(await page.evaluate(drop), "all");
});

test("a box falls in a Vite build and its worker, and a page loads only its own entry", async (context) => {
  await build({ root: project, logLevel: "error", worker: { format: "es" }, build: { target: "es2022" } });
  const server = await serve((path) => join(project, "dist", path));
  context.after(server.close);
  for (const entry of ENTRIES) {
    server.requested.length = 0;
    const page = await open(`${server.address}/index.html`);
    assertRests(await page.evaluate((entry) => globalThis.drop(entry), entry), entry);

    const loaded = server.requested.filter((path) => path.endsWith(".wasm"));
    assert.equal(loaded.length, 1);
    const expected = readFileSync(join(WEB, "pkg", entry, "module_bg.wasm"));
    assert.ok(readFileSync(join(project, "dist", loaded[0])).equals(expected));

    assertRests(await page.evaluate((entry) => globalThis.dropInWorker(entry), entry), entry);
    await page.close();
  }
});

test("a box falls under Vite's development server", async (context) => {
  const vite = await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => vite.close());
  await vite.listen();
  const page = await open(vite.resolvedUrls.local[0]);
  assertRests(await page.evaluate(() => globalThis.drop("jolt")), "jolt");
});

test("what `wasm-pack build web` makes has the same API, on Rapier", () => {
  const entry = pathToFileURL(join(TARGET, "wasm-pack/anyphys_web.js"));
  const script = `
    import { dropOnEach } from "./compiled/drop.js";
    import * as physics from "${entry}";
    console.log(JSON.stringify(await dropOnEach({ ...physics, init() {} })));`;
  const printed = run(process.execPath, "--experimental-wasm-modules", "--input-type=module", "--eval", script);
  assertRests(JSON.parse(printed), "rapier");
});

test("no registry's address stands in the lock file", () => {
  assert.doesNotMatch(readFileSync(join(WEB, "package-lock.json"), "utf8"), /"resolved"/);
});
