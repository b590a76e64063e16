// The package as a user gets it: packed, and installed into an empty project elsewhere.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";
import { build, createServer } from "vite";

import { launch, serve } from "./support/browser.js";
import { TARGET, WEB } from "./support/paths.js";

const ENGINES = ["jolt", "physx", "rapier"];
const ENTRIES = [...ENGINES, ...ENGINES.map((engine) => `${engine}-lean`), "all"];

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
  assert.deepEqual(Object.keys(heights), entry === "all" ? ENGINES : [entry.replace("-lean", "")]);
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
mkdirSync(join(project, "node_modules/@types"));
for (const name of ["three", "@types/three"]) {
  symlinkSync(join(WEB, "node_modules", name), join(project, "node_modules", name), "junction");
}

test("it type-checks under strict tsc, with the docs of the Rust source", () => {
  run(process.execPath, join(WEB, "node_modules/typescript/bin/tsc"));
  const declarations = readFileSync(join(project, "node_modules/anyphys/jolt/module.d.ts"), "utf8");
  assert.match(declarations, /m\/s².*\s+(\*\/\s+)?gravity\?: Vec3/);
  assert.doesNotMatch(declarations, /```|`Send`|&self|World\.new|\wMut\b|[Cc]lon(e|ing)|cargo|::/);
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

test("a box falls in a bundle of esbuild, under a policy that forbids eval", async (context) => {
  const options = { bundle: true, minify: true, format: "esm", target: "es2022", loader: { ".wasm": "file" } };
  buildSync({ ...options, entryPoints: [join(project, "bundled.js")], outdir: join(project, "bundle") });
  const dropUnder = async (scripts) => {
    const policy = { "content-security-policy": `default-src 'none'; connect-src 'self'; script-src ${scripts}` };
    const server = await serve((path) => join(project, "bundle", path), policy);
    context.after(server.close);
    const page = await open(server.address);
    await page.addScriptTag({ url: "/bundled.js", type: "module" });
    return page.evaluate(() => globalThis.drop());
  };
  assertRests(await dropUnder("'self' 'wasm-unsafe-eval'"), "jolt");
  await assert.rejects(dropUnder("'self'"), /Content Security [Pp]olicy/);
});

test("the three.js example can be played", async (context) => {
  const root = join(project, "example");
  cpSync(join(WEB, "examples/three"), root, { recursive: true, filter: (path) => !path.includes("node_modules") });
  run(process.execPath, join(WEB, "node_modules/typescript/bin/tsc"), "-p", root);
  await build({ root, logLevel: "error", build: { target: "es2022" } });
  const server = await serve((path) => join(root, "dist", path));
  context.after(server.close);
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${server.address}/index.html`);
  const until = (condition) => page.waitForFunction(condition, null, { timeout: 120_000 });
  const holdUntil = async (key, condition) => {
    await page.keyboard.down(key);
    await until(condition);
    await page.keyboard.up(key);
  };
  const highestCrate = () => Math.max(...globalThis.yard.crates.instanceMatrix.array.filter((_, at) => at % 16 === 13));

  await until(() => globalThis.yard?.character.isGrounded());
  await holdUntil("KeyW", () => globalThis.yard.walker.position.z < -2);
  await holdUntil("Space", () => globalThis.yard.walker.position.y > 0.5);
  // Four layers of 0.5 m.
  assert.ok(Math.abs((await page.evaluate(highestCrate)) - 1.75) < 0.03);
  await page.keyboard.press("KeyG");
  await page.keyboard.press("KeyE");
  // The wall ends at -15.7.
  await holdUntil("KeyW", () => globalThis.yard.crates.instanceMatrix.array.some((z, at) => at % 16 === 14 && z < -17));
  assert.ok((await page.evaluate(() => globalThis.yard.car.position.z)) < -10);
  assert.deepEqual(errors, []);
  await page.close();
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
