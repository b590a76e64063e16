// Each engine in its own entry, so that none lives on memory that another gave back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { DT, near } from "./support/engines.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

for (const engine of ["jolt", "physx", "rapier"]) {
  const { Shape, World, init, memorySize } = await import(`../pkg/${engine}/index.js`);
  await init();

  /** A default world in which a cube falls onto a mesh. */
  const createScene = () => {
    const world = new World();
    const floor = Shape.triangleMesh([-9, 0, -9, 0, 0, 9, 9, 0, -9], [0, 1, 2]);
    const cube = Shape.cuboid([0.5, 0.5, 0.5]);
    world.createBody({ kind: "fixed", colliders: [{ shape: floor }] });
    const id = world.createBody({ position: [0, 0.6, 0], colliders: [{ shape: cube, contactEvents: true }] });
    floor.free();
    cube.free();
    return { world, body: world.body(id) };
  };

  const churn = (count) => {
    for (let made = 0; made < count; made++) {
      const { world } = createScene();
      for (let step = 0; step < 12; step++) world.step(DT);
      assert.throws(() => world.createBody({ mas: 1 }));
      world.free();
    }
  };

  test(`memory is flat over 200 worlds (${engine})`, (context) => {
    churn(10);
    const before = memorySize();
    churn(200);
    assert.equal(memorySize(), before);
    context.diagnostic(`${(before / 2 ** 20).toFixed(1)} MiB`);
  });

  test(`eight default worlds live at once (${engine})`, (context) => {
    const scenes = Array.from({ length: 8 }, createScene);
    for (let step = 0; step < 60; step++) scenes.forEach(({ world }) => world.step(DT));
    for (const { world, body } of scenes) {
      assert.equal(world.engine(), engine);
      near(body.position()[1], 0.5, 0.005);
      world.free();
    }
    context.diagnostic(`${(memorySize() / 2 ** 20).toFixed(1)} MiB`);
  });

  test(`a shape that is never freed is collected (${engine})`, async () => {
    const heights = new Float32Array(1024 * 1024);
    const before = memorySize();
    // Twice what the module has, were none given back.
    const count = Math.ceil((2 * before) / heights.byteLength) + 16;
    for (let made = 0; made < count; made++) {
      Shape.heightField([1024, 1024], [1, 1], heights);
      collectGarbage();
      await setTimeout(1);
    }
    assert.ok(memorySize() - before < 8 * heights.byteLength);
  });
}
