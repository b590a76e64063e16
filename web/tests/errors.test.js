import assert from "node:assert/strict";
import { test } from "node:test";

import { Shape, World } from "../pkg/all/index.js";
import * as rapier from "../pkg/rapier/index.js";
import { DT, addCube, near, onEachEngine, refused, run } from "./support/engines.js";

const DOWN = { origin: [0, 5, 0], direction: [0, -1, 0], maxDistance: 10 };

/** After `misuse`, the world must be unchanged, and both it and another must go on working. */
function survives(name, misuse) {
  onEachEngine(name, (world) => {
    const other = World.withEngine(world.engine());
    const [cube, falling] = [addCube(world, [0, 1, 0]), addCube(other, [0, 0, 0])];
    const stale = addCube(world, [5, 1, 0]);
    const staleView = world.body(stale);
    world.removeBody(stale);
    const before = world.stateHash();

    misuse({ world, body: world.body(cube), stale, staleView, foreign: falling });

    assert.equal(world.stateHash(), before);
    run(world, 1);
    run(other, 1);
    near(world.body(cube).position()[1], 0.5, 0.005);
    near(other.body(falling).linearVelocity()[1], -9.81, 1e-3);
    other.free();
  });
}

survives("a bad id throws", ({ world, body, stale, staleView, foreign }) => {
  refused(() => world.body(stale), "invalid_id", /stale/);
  refused(() => staleView.applyImpulse([1, 0, 0]), "invalid_id", /stale/);
  refused(() => world.poses([body.id(), stale]), "invalid_id", /stale/);
  refused(() => world.removeBody(foreign), "invalid_id", /another world/);
  refused(() => world.body(body.colliders()[0]), "invalid_id", /kind/);
  for (const id of [undefined, null, "1", -1, body.id() + 0.5, NaN, body]) {
    refused(() => world.removeBody(id), "invalid_argument", /`id`/);
  }
  refused(() => world.removeBodies([body.id() + 0.5]), "invalid_argument");
});

survives("a number that is not finite throws", ({ world, body }) => {
  for (const bad of [NaN, Infinity, -Infinity]) {
    refused(() => world.step(bad), "invalid_argument", /`dt`/);
    refused(() => body.setPosition([0, bad, 0]), "invalid_argument", /`position`/);
    // JSON would have made this null, which here means no override.
    refused(() => world.createBody({ mass: bad }), "invalid_argument", /`desc.mass`/);
    refused(() => body.setMass(bad), "invalid_argument", /`mass`/);
    refused(() => world.castRays(Float32Array.of(0, bad, 0, 0, 1, 0, 1)), "invalid_argument", /rays\[0\]/);
    refused(() => Shape.convexHull([[0, 0, bad]]), "invalid_argument", /points\[0\]/);
  }
  // Finite here, but not as a 32-bit float.
  refused(() => body.applyImpulse([1e39, 0, 0]), "invalid_argument");
  refused(() => world.createBody({ position: [1e39, 0, 0] }), "invalid_argument");
});

survives("a wrong type throws", ({ world, body }) => {
  const cycle = {};
  cycle.colliders = [cycle];
  const calls = [
    () => world.step("0.1"),
    () => world.step(),
    () => world.setSubsteps(1.5),
    () => world.setSubsteps(2 ** 32 + 1),
    () => body.setCcd(1),
    () => body.setPosition([1, 2]),
    () => body.setPosition({ x: 1, y: 2 }),
    () => body.setPose(),
    () => body.setPose([1, 2, 3]),
    () => body.setKind("static"),
    () => body.setMass(),
    () => body.setUserData(-1),
    () => world.createBody(null),
    () => world.createBody([]),
    () => world.createBody(Promise.resolve({})),
    () => world.createBody(cycle),
    () => world.createBody({ mass: "1" }),
    () => world.createBody({ userData: 1n }),
    () => world.createBody({ colliders: [{ shape: world }] }),
    () => world.createBody({ colliders: [{ shape: { shared: 3 } }] }),
    () => world.castRay(DOWN, { predicate: true }),
    () => world.castRays([1, 2, 3]),
    () => world.overlapShape({}, {}),
    () => World.prototype.step.call({}, DT),
    () => Shape.triangleMesh([0, 0, 0, 1, 0, 0, 0, 0, 1], [0, 1, -1]),
  ];
  for (const call of calls) {
    assert.throws(call, { name: "PhysicsError", code: "invalid_argument" }, String(call));
  }
});

survives("a misspelt field throws, and names its place", ({ world }) => {
  const shape = Shape.sphere(1);
  refused(() => world.createBody({ postion: [0, 1, 0] }), "invalid_argument", /`postion`/);
  refused(() => world.createBody({ linear_damping: 1 }), "invalid_argument", /`linearDamping`/);
  const colliders = [{ shape }, { shape, material: { frction: 1 } }];
  refused(() => world.createBody({ colliders }), "invalid_argument", /desc.colliders\[1\].material.frction/);
  refused(() => world.castRay(DOWN, { sensor: true }), "invalid_argument", /`sensor`/);
  refused(() => world.createBody({ linearDamping: -1 }), "invalid_argument", /`linearDamping` is -1/);
});

survives("a call after free() throws", ({ world }) => {
  const freed = World.withEngine(world.engine());
  const view = freed.body(addCube(freed, [0, 0, 0]));
  const shape = Shape.sphere(1);
  for (const resource of [freed, shape]) {
    resource.free();
    // This takes the freed one's place in wasm, and must not be freed in its stead.
    const next = Shape.sphere(1);
    resource.free();
    resource[Symbol.dispose]();
    assert.ok(next.isConvex());
  }
  refused(() => freed.step(DT), "freed", /World/);
  refused(() => view.position(), "freed", /World/);
  refused(() => world.createBody({ colliders: [{ shape }] }), "freed", /Shape/);
});

survives("a predicate may read the world or throw, but not change it", ({ world, body }) => {
  const reads = ({ target }) => world.body(target.body).kind() === "dynamic";
  assert.equal(world.castRay(DOWN, { predicate: reads }).target.body, body.id());
  refused(() => world.castRay(DOWN, { predicate: () => world.removeBody(body.id()) }), "not_allowed");
  assert.throws(() => world.castRay(DOWN, { predicate: () => JSON.parse("{") }), SyntaxError);
});

onEachEngine("a world can be freed by its own predicate, and a shape while it is in use", (world) => {
  const shape = Shape.sphere(0.5);
  world.createBody({ position: [0, 1, 0], colliders: [{ shape }] });
  shape.free();
  const predicate = () => {
    world.free();
    return true;
  };
  near(world.castRay(DOWN, { predicate }).distance, 3.5, 1e-4);
  refused(() => world.step(DT), "freed");
});

test("an entry says what it lacks", async () => {
  assert.throws(() => new rapier.World(), { code: "not_initialized" });
  await Promise.all([rapier.init(), rapier.init()]);
  assert.deepEqual(rapier.engines(), ["rapier"]);
  assert.throws(() => rapier.World.withEngine("jolt"), { code: "engine_not_built", message: /anyphys\/jolt/ });
  const colliders = [{ shape: Shape.sphere(1) }];
  assert.throws(() => new rapier.World().createBody({ colliders }), { code: "invalid_argument", message: /entry/ });
});
