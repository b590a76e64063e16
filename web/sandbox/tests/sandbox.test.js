import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { Shape, World, engineSupport, init } from "anyphys";

import { ENGINES, choose, distance, drawn, drop, near, onPage, open, page, pixels, step, visit, worlds } from "./support.js";

const GRAVITY = 9.81;

await init();
await visit("index.html?paused=on");
const scenes = await page.locator("#scene input").evaluateAll((inputs) => inputs.map(({ value }) => value));

/** The energy of each pane after every step so far, in joules. */
function energies() {
  return page.evaluate((engines) => {
    const all = engines.map((engine) => window.app.sandbox.history.flatMap((samples) => samples[engine]?.energy ?? []));
    return all.filter((values) => values.length > 0);
  }, ENGINES);
}

async function holding(key, steps) {
  await page.keyboard.down(key);
  await step(steps);
  await page.keyboard.up(key);
}

test("every scene's file is on offer", () => {
  const files = readdirSync(new URL("../src/scenes", import.meta.url)).map((file) => file.replace(".ts", ""));
  assert.deepEqual(scenes.toSorted(), files.filter((name) => !["index", "scene", "file", "viewpoint"].includes(name)).sort());
});

for (const scene of scenes) {
  test(`${scene} moves on every engine`, async () => {
    await open(scene);
    const [before, pixelsBefore] = [await worlds(), await pixels()];
    const able = ENGINES.filter((engine) => scene !== "bowl" || engineSupport(engine, "dynamic_meshes").level !== "unsupported");
    assert.deepEqual(before.map(({ engine }) => engine), able, await page.locator("#panes").innerText());
    assert.equal(await page.locator("#watch p").count(), 2);
    await step(75);
    const [after, pixelsAfter, energy] = [await worlds(), await pixels(), await energies()];
    for (const [pane, { engine, places }] of after.entries()) {
      const farthest = Math.max(...places.map((place, index) => distance(place, before[pane].places[index])));
      assert.ok(farthest > 0.05 && farthest < 20, `${engine}: the farthest body moved by ${farthest} m`);
      const changed = pixelsAfter[pane].filter((red, index) => Math.abs(red - pixelsBefore[pane][index]) > 20).length;
      assert.ok(changed >= 5, `${engine}: only ${changed} pixels changed`);
      // No scene is fed much energy, so gaining as much again is a blow-up.
      const [first, most] = [energy[pane][0], Math.max(...energy[pane])];
      assert.ok(most <= first + Math.abs(first), `${engine}: the energy rose from ${first} J to ${most} J`);
    }
  });
}

test("the orbits do what their two lines say", async () => {
  const drifts = async () => {
    await open("orbits");
    await step(600);
    return (await energies()).map((values) => Math.abs(values.at(-1) / values[0] - 1));
  };
  assert.deepEqual((await drifts()).map((drift) => drift < 0.02), [true, true, true]);
  await choose("corrections", false);
  const raw = await drifts();
  await choose("corrections", true);
  assert.deepEqual(raw.map((drift) => drift < 0.02), [true, true, false]);
});

test("a missing feature shows the engine's own sentence, and a switch back goes on", async () => {
  await open("bowl", "rapier");
  await step(30);
  const [before] = await worlds();
  await page.getByRole("radio", { name: "PhysX" }).check();
  assert.deepEqual(await worlds(), []);
  assert.equal(await page.locator(".missing li").innerText(), engineSupport("physx", "dynamic_meshes").note);
  await page.getByRole("radio", { name: "Rapier" }).check();
  assert.deepEqual((await worlds())[0].places, before.places);
});

test("the keyboard drives the cars forward, and steers them right", async () => {
  await open("car");
  await holding("w", 90);
  // The car faces +Z, so its right is -X.
  for (const { engine, places } of await worlds()) assert.ok(places.at(-1)[2] > 1.5, `${engine}: ${places.at(-1)}`);
  await holding("ArrowRight", 45);
  for (const { engine, places } of await worlds()) assert.ok(places.at(-1)[0] < -0.3, `${engine}: ${places.at(-1)}`);
  await drawn();
  assert.match(await page.locator(".status").first().innerText(), /^[1-9]\d* km\/h/);
});

test("the keyboard walks the characters up the stairs, and they jump", async () => {
  await open("character");
  await holding("w", 88);
  await step(5);
  for (const { engine, places } of await worlds()) near(places.at(-1)[1], 1.2, 0.05, `the height on ${engine}`);
  await holding("Space", 30);
  for (const { engine, places } of await worlds()) near(places.at(-1)[1], 1.2 + 25 / 2 / GRAVITY, 0.1, `the jump on ${engine}`);
});

test("the mouse grabs a body in every pane, and lets it go", async () => {
  await open("friction");
  await drawn();
  const [start, goal] = [(await worlds())[0].places.at(-1), [1, 4.3, 2.4]];
  await page.mouse.move(...(await onPage(start)));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(goal)));
  await step(60);
  for (const { engine, places, joints } of await worlds()) {
    assert.equal(joints, 1);
    near(distance(places.at(-1), goal), 0, 0.6, `the distance to the pointer on ${engine}`);
  }
  await page.mouse.up();
  await step(40);
  for (const { places, joints } of await worlds()) assert.ok(joints === 0 && places.at(-1)[1] < 3);
});

test("the mouse holds the cloth up in every pane", async () => {
  await open("cloth");
  await drawn();
  const middle = (await worlds())[0].places.at(-2);
  await page.mouse.move(...(await onPage(middle)));
  await page.mouse.down();
  await step(50);
  // Let go, it would lie on the ball, whose top is at 1.4 m.
  const tops = await page.evaluate(() => window.app.sandbox.runs.map(({ world }) => world.softBodies()[0].bounds().max[1]));
  await page.mouse.up();
  assert.equal(tops.length, 3);
  for (const top of tops) near(top, middle[1], 0.1, "the height of the held vertex");
});

test("the keyboard alone steps, throws, grabs, turns the camera and picks a scene", async () => {
  await open("top", "rapier");
  const [before] = await worlds();
  await page.keyboard.press(".");
  near((await worlds())[0].time, 1 / 60, 1e-6, "the time");
  await page.keyboard.press("b");
  assert.equal((await worlds())[0].places.length, before.places.length + 1);
  await page.keyboard.press("r");
  assert.deepEqual(await worlds(), [before]);

  await page.keyboard.press("g");
  await page.keyboard.down("ArrowUp");
  await page.waitForFunction(() => window.app.sandbox.runs[0].hold.target.y > window.app.sandbox.runs[0].hold.start.y + 0.2);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.press("g");
  assert.equal((await worlds())[0].joints, before.joints);

  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => window.app.stage.controls.getAzimuthalAngle() > 0.5);
  await page.keyboard.up("ArrowRight");
  await page.locator("#scene :checked").press("ArrowRight");
  assert.equal(new URL(page.url()).searchParams.get("scene"), scenes[scenes.indexOf("top") + 1]);
});

test("a switch of engine carries the running world on", async () => {
  await open("friction", "jolt");
  for (const engine of ["rapier", "physx", "jolt"]) {
    await step(15);
    const [before] = await worlds();
    await page.locator(`#engine [value=${engine}]`).check();
    const [after] = await worlds();
    assert.equal(after.engine, engine);
    assert.deepEqual([after.places, after.time], [before.places, before.time]);
  }
  // One free fall of 0.75 s, over three engines.
  near((await worlds())[0].places.at(-1)[1], 4.3 - (GRAVITY * 0.75 ** 2) / 2, 0.07, "the height");
});

test("every scene goes on in all panes after a switch", async () => {
  for (const scene of scenes.filter((scene) => scene !== "bowl")) {
    const panes = await page.evaluate((scene) => {
      const { sandbox } = window.app;
      for (const input of [`#engine [value=physx]`, `#scene [value=${scene}]`]) document.querySelector(input).click();
      window.app.step(20);
      document.querySelector("#engine [value=all]").click();
      window.app.step(5);
      return sandbox.panes.map(({ engine, notes }) => ({ engine, notes, energy: sandbox.history.at(-1)[engine]?.energy }));
    }, scene);
    const source = panes.find(({ engine }) => engine === "physx").energy;
    for (const { engine, notes, energy } of panes) near(energy, source, 0.1 * Math.abs(source), `${scene} on ${engine} ${notes}`);
  }
});

test("a clicked contact plots the weight that it carries, and sleepers are counted", async () => {
  await open("friction");
  await page.getByLabel("Contacts").check();
  await step(10);
  await drawn();
  // The box that stays on the ramp.
  const { point, mass } = await page.evaluate(() => {
    const [{ world }] = window.app.sandbox.runs;
    const box = world.bodies()[5];
    return { point: world.contactsOf(box.id())[0].points[0].position, mass: box.mass() };
  });
  await page.mouse.click(...(await onPage(point)));
  await step(5);
  await drawn();
  const pressing = (mass * GRAVITY * Math.cos((25 * Math.PI) / 180)) / 60;
  const shown = await page.locator("#impulse-plot .legend b").allInnerTexts();
  assert.equal(shown.length, 3);
  for (const text of shown) near(parseFloat(text), pressing, 0.05 * pressing, "the impulse");
  await page.getByLabel("Contacts").uncheck();
  await step(240);
  await drawn();
  for (const text of await page.locator(".status").allInnerTexts()) assert.match(text, /[1-9] asleep/);
});

test("a dropped glTF file runs, with its buffer beside it", async () => {
  const ball = { motion: { mass: 2 }, collider: { geometry: { shape: 0 } } };
  const file = {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_implicit_shapes", "KHR_physics_rigid_bodies"],
    extensions: { KHR_implicit_shapes: { shapes: [{ type: "sphere", sphere: { radius: 0.25 } }] } },
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { mesh: 0, extensions: { KHR_physics_rigid_bodies: { collider: { geometry: { mesh: 0 } } } } },
      { translation: [0, 1.5, 0], extensions: { KHR_physics_rigid_bodies: ball } },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-2, 0, -2], max: [2, 0, 2] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "floor.bin", byteLength: 36 }],
  };
  await drop({ "floor.bin": Float32Array.of(-2, 0, -2, 0, 0, 2, 2, 0, -2).buffer, "<b>ball.gltf": JSON.stringify(file) });
  await page.locator("#watch").getByText("<b>ball.gltf").waitFor();
  await step(1);
  for (const [energy] of await energies()) near(energy, 2 * GRAVITY * 1.5, 0.1, "the energy");
  await step(90);
  const after = await worlds();
  assert.deepEqual(after.map(({ engine }) => engine), ENGINES);
  for (const { engine, places } of after) near(Math.max(...places.map(([, y]) => y)), 0.25, 0.01, `the height on ${engine}`);
});

test("a dropped snapshot runs in either form, and a bad file changes nothing", async () => {
  const world = World.withEngine("rapier", { gravity: [0, 0, 0] });
  world.createBody({ linearVelocity: [2, 0, 0], colliders: [{ shape: Shape.cuboid([0.5, 0.5, 0.5]) }] });
  for (const [name, content] of [["a.snapshot", world.snapshot().toBytes()], ["b.json", world.snapshot().toJson()]]) {
    await drop({ [name]: content });
    await page.locator("#watch").getByText(name).waitFor();
    await step(30);
    assert.equal((await worlds()).length, 3);
    for (const { engine, places } of await worlds()) near(places[0][0], 1, 1e-3, `the way on ${engine}`);
  }
  const before = await worlds();
  for (const name of ["notes.txt", "broken.glb"]) {
    await drop({ [name]: "nothing" });
    await page.getByRole("alert").getByText(`${name} cannot be opened`).waitFor();
  }
  assert.deepEqual(await worlds(), before);
});

test("the solver settings reach each engine, and the address brings them back", async () => {
  await open("towers");
  await step(10);
  const before = await worlds();
  await page.getByLabel("Substeps").selectOption("2");
  await page.getByLabel("Iterations").selectOption("1");
  await page.getByLabel("Warm starting").uncheck();
  const check = async () => {
    const [jolt, physx, rapier] = (await worlds()).map(({ desc }) => desc);
    assert.deepEqual([jolt.substeps, jolt.jolt.velocityIterations, jolt.jolt.warmStart], [2, 2, false]);
    assert.deepEqual([rapier.substeps, rapier.rapier.solverIterations, rapier.rapier.warmStart], [2, 1, false]);
    assert.deepEqual([physx.substeps, physx.physx.positionIterations], [2, 1]);
    assert.match(await page.locator("[data-engine=physx] .notes").innerText(), /no switch for warm starting/);
  };
  await check();
  assert.deepEqual((await worlds()).map(({ places }) => places), before.map(({ places }) => places));
  await visit(`index.html${new URL(page.url()).search}`);
  assert.ok(await page.getByRole("radio", { name: "Towers" }).isChecked());
  await check();
});

test("it runs by itself, pauses, fits a phone, and names what is wrong in an address", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  await visit("index.html?scene=orbits&engine=bullet");
  assert.match(await page.getByRole("alert").innerText(), /engine=bullet.*all, jolt, physx, rapier/);
  await page.waitForFunction(() => window.app.sandbox.steps > 5);
  await page.keyboard.press("p");
  const paused = await worlds();
  await drawn();
  assert.deepEqual(await worlds(), paused);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await page.getByRole("radio", { name: "0.25×" }).check();
  await page.evaluate(() => window.app.sandbox.advance(0.13));
  near((await worlds())[0].time - paused[0].time, 2 / 60, 1e-4, "the time in slow motion");
});
