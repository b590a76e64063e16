// Runs a test on each engine, in the entry that holds all three.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PhysicsError, Shape, World, engines, init } from "../../pkg/all/index.js";

await init();

export const DT = 1 / 60;
export const GRAVITY = 9.81;

/** `body` gets a world with a floor at y = 0, and the id of that floor. */
export function onEachEngine(name, body) {
  for (const engine of engines()) {
    test(`${name} (${engine})`, async () => {
      const world = World.withEngine(engine);
      const slab = { shape: Shape.cuboid([100, 0.5, 100]) };
      const floor = world.createBody({ kind: "fixed", position: [0, -0.5, 0], colliders: [slab] });
      try {
        await body(world, floor);
      } finally {
        world.free();
      }
    });
  }
}

/** A dynamic cube with sides of 1 m. */
export function addCube(world, position, more = {}) {
  return world.createBody({ position, colliders: [{ shape: Shape.cuboid([0.5, 0.5, 0.5]) }], ...more });
}

/** Returns the events of those seconds. */
export function run(world, seconds) {
  return Array.from({ length: Math.round(seconds / DT) }, () => world.step(DT).events).flat();
}

export function near(measured, expected, tolerance) {
  const [found, wanted] = [measured, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  const close = found.length === wanted.length && found.every((part, index) => Math.abs(part - wanted[index]) <= tolerance);
  assert.ok(close, `${found} is not within ${tolerance} of ${wanted}`);
}

export function refused(call, code, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof Error && error instanceof PhysicsError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}
