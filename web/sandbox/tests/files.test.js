// A visitor's own files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Snapshot, World, init } from "anyphys";

import { ENGINES, choose, drawn, drop, idle, near, page, step, visit, worlds } from "./support.js";

await init();
await visit("index.html?paused=on");

const physics = (fields) => ({ extensions: { KHR_physics_rigid_bodies: fields } });
const BOX = { geometry: { shape: 0 } };

function level(nodes, more = {}) {
  return JSON.stringify({
    asset: { version: "2.0" },
    extensions: { KHR_implicit_shapes: { shapes: [{ type: "box", box: { size: [1, 1, 1] } }, { type: "sphere", sphere: { radius: 0.5 } }] } },
    scenes: [{ nodes: nodes.map((_, index) => index) }],
    nodes,
    ...more,
  });
}

async function opened(files) {
  await drop(files);
  await page.locator("#watch").getByText(Object.keys(files)[0]).waitFor();
  await idle();
}

test("a falling body stays in view with its floor, wherever the level is", async () => {
  for (const [x, height, floor] of [[0, 8, 10], [12_000, 3, 10], [0, 20, 2000]]) {
    const nodes = [
      { translation: [x, -0.5, 0], scale: [floor, 1, floor], ...physics({ collider: BOX }) },
      { translation: [x, height, 0], ...physics({ collider: BOX, motion: {} }) },
    ];
    await opened({ [`at-${x}-${height}.gltf`]: level(nodes) });
    for (const moment of ["at the start", "at rest"]) {
      await drawn();
      const places = await page.evaluate(() =>
        window.app.stage.viewports().map(({ run, camera }) => run.world.bodies()[1].position(camera.position.clone()).project(camera).toArray()),
      );
      assert.ok(places.length === 3 && places.flat().every((part) => Math.abs(part) < 0.97), `${moment}: ${places}`);
      await step(150);
    }
    // It is large enough to see.
    assert.ok((await page.evaluate(() => window.app.stage.scale)) < height + 2);
  }
});

test("a file of another kind is told what it is not", async () => {
  const cases = [
    ["notes.txt", "a list", /not an anyphys snapshot.*\.glb or \.gltf/],
    ["level.bin", "\0\0\0\0", /together with its \.gltf/],
    ["empty.glb", "", /not a glTF file: it is empty/],
    ["large.glb", "version https://git-lfs.github.com/spec/v1\n", /Git LFS pointer/],
  ];
  for (const [name, content, message] of cases) {
    await drop({ [name]: content });
    await page.getByRole("alert").getByText(name).waitFor();
    assert.match(await page.getByRole("alert").innerText(), message);
  }
});

test("a saved car keeps its throttle until the visitor steers", async () => {
  const saved = readFileSync(new URL("../../../conformance/tests/files/samples/yard-1.json", import.meta.url));
  const input = World.fromSnapshot("jolt", Snapshot.fromBytes(saved)).vehicles()[0].input();
  assert.notEqual(input.throttle, 0);
  await opened({ "yard-1.json": saved });
  const inputs = () => page.evaluate(() => window.app.sandbox.runs.map(({ world }) => world.vehicles()[0].input()));
  await step(5);
  assert.deepEqual(await inputs(), [input, input, input]);
  await page.keyboard.down("s");
  await step(1);
  await page.keyboard.up("s");
  assert.deepEqual((await inputs()).map(({ throttle }) => throttle), [-1, -1, -1]);
});

test("each engine fits a level to itself, also after a switch", async () => {
  // A tetrahedron without a base, as a mesh that moves, in a buffer from another folder.
  const corners = [[0, 1, 0], [-1, 0, 1], [1, 0, 1], [0, 0, -1]];
  const buffer = Float32Array.from([0, 1, 2, 0, 2, 3, 0, 3, 1].flatMap((corner) => corners[corner])).buffer;
  const tent = level([{ translation: [0, 50, 0], ...physics({ collider: { geometry: { mesh: 0 } }, motion: { mass: 1 } }) }], {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 9, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 108 }],
    buffers: [{ uri: "buffers/tent.bin", byteLength: 108 }],
  });
  await opened({ "tent.gltf": tent, "tent.bin": buffer });
  const warnings = await page.locator("#warnings li").allInnerTexts();
  assert.ok(warnings.some((warning) => warning.startsWith("Jolt: ")), warnings.join());
  for (const engine of ["rapier", "jolt"]) {
    await choose("engine", engine);
    await page.keyboard.press("b");
    await step(20);
    const [before] = await worlds();
    await choose("engine", "all");
    const after = await worlds();
    assert.deepEqual(after.map(({ engine }) => engine), ENGINES);
    for (const { places } of after) places.flat().forEach((part, index) => near(part, before.places.flat()[index], 1e-4, "a place"));
    assert.deepEqual(await page.locator("#warnings li").allInnerTexts(), warnings);
  }
});

test("every warning shows, with its node", async () => {
  const egg = (_, index) => ({ name: `egg ${index}`, translation: [3 * index, 0, 0], scale: [1, 2, 1], ...physics({ collider: { geometry: { shape: 1 } } }) });
  await opened({ "eggs.gltf": level(Array.from({ length: 12 }, egg)) });
  const lines = await page.locator("#warnings li:visible").allInnerTexts();
  assert.deepEqual(lines.map((line) => /egg \d+/.exec(line)?.[0]), Array.from({ length: 12 }, (_, index) => `egg ${index}`));
  assert.ok(await page.locator("#warnings ul").evaluate((list) => list.scrollHeight <= list.clientHeight));
});

test("the page says that it is busy before it reads a file", async () => {
  await page.evaluate(() => {
    const read = File.prototype.arrayBuffer;
    File.prototype.arrayBuffer = function () {
      window.shown = document.querySelector("#loading").checkVisibility() && document.querySelector("#loading").innerText;
      return read.call(this);
    };
  });
  await opened({ "slow.gltf": level([physics({ collider: BOX })]) });
  assert.equal(await page.evaluate(() => window.shown), "Opening slow.gltf…");
});

test("on a phone, an error comes into view", async () => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.locator("#open").scrollIntoViewIfNeeded();
  await drop({ "phone.txt": "no" });
  await page.getByRole("alert").getByText("phone.txt").waitFor();
  const { y, height } = await page.getByRole("alert").boundingBox();
  assert.ok(y >= -1 && y + height <= 665, `it is at ${y}`);
});
