// What a JavaScript programmer takes for granted.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Euler, Object3D, Quaternion, Vector3 } from "three";

import { FixedTimestep, Shape, Snapshot, VehicleDesc, World } from "../pkg/all/index.js";
import { DT, addCube, near, onEachEngine, refused, run } from "./support/engines.js";

const DOWN = { origin: [0, 5, 0], direction: [0, -1, 0], maxDistance: 10 };
const HALF_TURN = [0, 1, 0, 0];

onEachEngine("a vector may be an object, any array, or one of three.js", (world) => {
  const forms = [
    (parts) => Object.fromEntries(parts.map((part, index) => ["xyzw"[index], part])),
    (parts) => Float32Array.from(parts),
    (parts) => parts.values(),
    (parts) => (parts.length === 3 ? new Vector3(...parts) : new Quaternion(...parts)),
  ];
  for (const form of forms) {
    const body = world.body(addCube(world, form([1, 2, 3]), { rotation: form(HALF_TURN) }));
    assert.deepEqual(body.pose(), { position: [1, 2, 3], rotation: HALF_TURN });
    body.setPose({ position: form([4, 5, 6]), rotation: form([1, 0, 0, 0]) });
    assert.deepEqual(body.pose(), { position: [4, 5, 6], rotation: [1, 0, 0, 0] });
    body.setLinearVelocity(form([7, 8, 9]));
    assert.deepEqual(body.linearVelocity(), [7, 8, 9]);
    const corners = [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]];
    near(Shape.convexHull(corners.map(form)).volume(), 1, 1e-5);
  }
  const body = world.body(addCube(world, [0, 2, 0]));
  refused(() => body.setPosition(new Quaternion()), "invalid_argument", /`position`/);
  refused(() => body.setRotation(new Euler()), "invalid_argument", /`rotation`/);
  refused(() => body.setPose(new Vector3()), "invalid_argument", /`pose`/);
  refused(() => body.setPose({ positon: [0, 0, 0] }), "invalid_argument", /`positon`/);
  refused(() => world.createBody({ x: 1, y: 2, z: 3 }), "invalid_argument", /`desc`/);
});

onEachEngine("a result can go into a target", (world) => {
  const id = addCube(world, [1, 2, 3], { rotation: HALF_TURN });
  const [body, object] = [world.body(id), new Object3D()];
  assert.equal(body.position(object.position), object.position);
  body.rotation(object.quaternion);
  assert.deepEqual([[...object.position], [...object.quaternion]], [[1, 2, 3], HALF_TURN]);
  const pose = body.pose({ position: new Float64Array(3), rotation: [] });
  assert.deepEqual(pose, { position: Float64Array.of(1, 2, 3), rotation: HALF_TURN });

  const room = new Float32Array(18).fill(9);
  assert.equal(world.matrices([id], room), room);
  near(room, [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 1, 2, 3, 1, 9, 9], 1e-6);
  refused(() => world.matrices([id, id], room), "invalid_argument", /`target.length` is 18.*32/);
  refused(() => world.poses([id], []), "invalid_argument", /Float32Array/);
  refused(() => body.position(new Float32Array(2)), "invalid_argument", /`target`/);
  // Its `rotation` is Euler angles.
  refused(() => body.pose(object), "invalid_argument", /`target.rotation`/);
});

onEachEngine("a getter may make calls of its own, and long lists fit", (world) => {
  const [first, second] = [[1, 2, 3], [7, 8, 9]].map((at) => world.body(addCube(world, at)));
  const ids = Array.from({ length: 100_000 }, () => second.id());
  const rotation = { x: 0, y: 1, z: 0, get w() { return world.poses(ids).at(-1) - 1; } };
  first.setPose({ position: [4, 5, 6], rotation });
  assert.deepEqual(first.pose(), { position: [4, 5, 6], rotation: HALF_TURN });
  const predicate = () => world.poses([...ids, ...ids, ...ids]).length > 0;
  near(world.castRay(DOWN, { predicate }).distance, 5, 1e-4);
});

onEachEngine("interpolated poses come in bulk", (world) => {
  const id = addCube(world, [0, 9, 0], { gravityScale: 0, linearVelocity: [60, 0, 0] });
  const clock = new FixedTimestep(DT);
  clock.addTime(1.25 * DT);
  clock.step(world);
  near(clock.poses(world, [id], new Float32Array(7)), [0.25, 9, 0, 0, 0, 0, 1], 1e-4);
  near(clock.matrices(world, [id]).subarray(12), [0.25, 9, 0, 1], 1e-4);
});

onEachEngine("a snapshot survives JSON.stringify, and what cannot says so", (world) => {
  addCube(world, [0.1, 2, -0], { angularVelocity: [1, 2, 3], userData: 2 ** 53 - 1 });
  run(world, 0.7);
  const snapshot = world.snapshot();
  const saved = JSON.stringify({ level: 3, snapshot });
  assert.deepEqual(Snapshot.fromJson(JSON.parse(saved).snapshot).toBytes(), snapshot.toBytes());
  assert.deepEqual(Snapshot.fromJson(JSON.stringify(snapshot)).toBytes(), snapshot.toBytes());

  const huge = Snapshot.fromJson(snapshot.toJson().replace(String(2 ** 53 - 1), "18446744073709551613"));
  for (const value of [huge, world, world.checkpoint(), world.bodies()[0], world.bodies()[0].desc()]) {
    refused(() => JSON.stringify(value), "not_allowed");
  }
});

onEachEngine("a filter skips whatever an id names", (world, floor) => {
  const hitBody = (id) => world.castRay(DOWN, { exclude: [id] }).target.body;
  const vehicle = world.createVehicle(VehicleDesc.car());
  const chassis = world.vehicle(vehicle).chassis();
  assert.equal(hitBody(floor), chassis);
  assert.equal(hitBody(vehicle), floor);
  world.removeBody(chassis);

  const body = addCube(world, [0, 1, 0]);
  const upper = world.createCollider(body, { shape: Shape.sphere(0.5), position: [0, 2, 0] });
  near(world.castRay(DOWN, { exclude: [upper, vehicle] }).distance, 3.5, 1e-4);
  refused(() => hitBody(world.createJoint({ second: body, kind: "point" })), "invalid_argument", /exclude/);
  world.removeBody(body);

  const root = { position: [0, 2, 0], colliders: [{ shape: Shape.sphere(0.5) }] };
  const link = { body: { ...root, position: [2, 2, 0] }, joint: "fixed", anchor: [1, 2, 0] };
  const arm = world.createArticulation({ root, links: [link] });
  assert.equal(hitBody(floor), world.articulation(arm).root());
  assert.equal(hitBody(arm), floor);
});

onEachEngine("masks take what the bit operators give", (world, floor) => {
  const filter = { category: 1 << 31, mask: ~2 };
  const cube = world.createBody({ position: [0, 2, 0], colliders: [{ shape: Shape.sphere(0.5), filter }] });
  const collider = world.collider(world.body(cube).colliders()[0]);
  assert.deepEqual(collider.filter(), { category: 2 ** 31, mask: 2 ** 32 - 3, group: 0 });
  assert.equal(world.castRay(DOWN, { mask: 1 << 31 }).target.body, cube);
  assert.equal(world.castRay(DOWN, { mask: ~(1 << 31) }).target.body, floor);
  refused(() => world.castRay(DOWN, { mask: -(2 ** 31) - 1 }), "invalid_argument", /filter.mask/);
});

onEachEngine("a collider can be just a shape", (world) => {
  const body = world.createBody({ position: [0, 2, 0] });
  world.createCollider(body, Shape.cuboid([1, 1, 1]));
  near(world.body(body).mass(), 8000, 0.1);
});

onEachEngine("an error's stack has the caller's line", (world, floor) => {
  const mistakes = [() => world.createBody({ mass: -1 }), () => world.body(floor + 1), () => world.createBody({ colliders: [{ material: { friction: NaN } }] })];
  for (const mistake of mistakes) assert.throws(mistake, ({ stack }) => stack.includes("habits.test.js"));
});

test("maxSteps sets the clock that it is called on", () => {
  const clock = new FixedTimestep(DT);
  const chained = clock.maxSteps(2);
  assert.equal(clock.addTime(1), 2);
  clock.free();
  assert.equal(chained.addTime(1), 2);
});

test("a subclass of World keeps its methods and fields", () => {
  class Game extends World {
    ball = Shape.sphere(1);
    spawn() {
      return this.createBody({ colliders: [{ shape: this.ball }] });
    }
  }
  const game = new Game({ gravity: [0, -1, 0] });
  game.spawn();
  const copy = Game.fromSnapshot("rapier", game.snapshot());
  copy.spawn();
  assert.deepEqual([game.bodyCount(), copy.bodyCount(), copy.gravity()], [1, 2, [0, -1, 0]]);
  const { withEngine } = World;
  assert.equal(withEngine("physx").engine(), "physx");
});

onEachEngine("a position that was just read is never given for another body, world or moment", (world) => {
  const copy = World.fromSnapshot(world.engine(), world.snapshot());
  const [first, second, twin] = [[world, 1], [world, 3], [copy, 5]].map(([owner, x]) => owner.body(addCube(owner, [x, 9, 0])));
  assert.deepEqual([first, twin, second, first].map((body) => body.position()[0]), [1, 5, 3, 1]);
  first.setRotation(HALF_TURN);
  assert.deepEqual(first.rotation(), HALF_TURN);
  world.step(DT);
  assert.ok(first.position()[1] < 9);
  world.removeBody(first.id());
  assert.throws(() => first.rotation(), { code: "invalid_id" });
  twin.position();
  copy.free();
  assert.throws(() => twin.rotation(), { code: "freed" });
});
