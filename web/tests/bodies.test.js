import assert from "node:assert/strict";
import { test } from "node:test";

import { FixedTimestep, LayerMatrix, Pose, Shape, World, engineSupport } from "../pkg/all/index.js";
import { DT, GRAVITY, addCube, near, onEachEngine, run } from "./support/engines.js";

const DOWN = { origin: [0, 5, 0], direction: [0, -1, 0], maxDistance: 10 };
const SQUARE = [[-1, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]];

onEachEngine("a descriptor has the facade's defaults", (world) => {
  const body = world.body(addCube(world, [0, 9, 0], { mass: undefined }));
  near(world.gravity(), [0, -GRAVITY, 0], 1e-6);
  near(body.mass(), 1000, 0.01);
  assert.equal(body.kind(), "dynamic");
  assert.equal(body.maxLinearSpeed(), null);
  assert.equal(world.collider(body.colliders()[0]).material().friction, 0.5);
});

onEachEngine("a descriptor that is read back makes the same body", (world) => {
  const original = world.body(addCube(world, [1, 2, 3], { locks: ["rotationX"], userData: 2 ** 53 - 1 }));
  const copy = world.body(world.createBody(original.desc()));
  assert.ok(original.desc().colliders[0].shape instanceof Shape);
  assert.deepEqual([copy.pose(), copy.locks(), copy.mass()], [original.pose(), ["rotationX"], original.mass()]);
  assert.equal(copy.userData(), 2 ** 53 - 1);
});

onEachEngine("a view reads and changes its body", (world, floor) => {
  const body = world.body(addCube(world, [0, 9, 0]));
  body.setMass(2);
  body.applyImpulse(new Float32Array([4, 0, 0]));
  near(body.linearVelocity(), [2, 0, 0], 1e-6);
  body.setMass(null);
  near(body.mass(), 1000, 0.01);
  body.edit({ setGravityScale: 0.5 });
  run(world, 1);
  near(body.linearVelocity()[1], -GRAVITY / 2, 1e-3);
  assert.deepEqual(world.bodies().map((view) => view.id()), [floor, body.id()]);
});

onEachEngine("a landing is an event with the speed of the fall", (world, floor) => {
  const colliders = [{ shape: Shape.sphere(0.5), contactEvents: true }];
  const ball = world.createBody({ position: [0, 2.5, 0], colliders, userData: 7 });
  const began = run(world, 0.75).filter((event) => event.type === "contactBegan");
  assert.equal(began.length, 1);
  assert.deepEqual([began[0].first.target.body, began[0].second.target.body], [floor, ball]);
  assert.equal(began[0].second.userData, 7);
  near(began[0].approachSpeed, Math.sqrt(2 * GRAVITY * 2), 2 * GRAVITY * DT);
});

onEachEngine("moved bodies and poses come as typed arrays that outlive memory growth", (world) => {
  const ids = [addCube(world, [0, 9, 0], { userData: 1 }), addCube(world, [3, 9, 0], { userData: 2 })];
  const { moved } = world.step(DT);
  const poses = world.poses(moved.bodies);
  Shape.heightField([1025, 1025], [1, 1], new Float32Array(1025 * 1025)).free();
  World.withEngine(world.engine()).free();

  assert.deepEqual(moved.bodies, Float64Array.from(ids));
  assert.deepEqual(moved.userData, Float64Array.of(1, 2));
  near(moved.linearVelocities, [0, -GRAVITY * DT, 0, 0, -GRAVITY * DT, 0], 1e-5);
  const [first, second] = ids.map((id) => world.body(id));
  assert.deepEqual(moved.positions, Float32Array.of(...first.position(), ...second.position()));
  assert.deepEqual(poses, Float32Array.from([first, second].flatMap((body) => [...body.position(), ...body.rotation()])));
});

onEachEngine("queries take filters and predicates", (world, floor) => {
  const cube = addCube(world, [0, 2, 0], { userData: 5 });
  near(world.castRay(DOWN).distance, 2.5, 1e-4);
  assert.equal(world.castRay(DOWN, { exclude: [cube] }).target.body, floor);
  assert.equal(world.castRay(DOWN, { predicate: ({ userData }) => userData !== 5 }).target.body, floor);
  assert.equal(world.castRay(DOWN, { kinds: ["kinematic"] }), null);
  assert.deepEqual(world.castRayAll(DOWN).map((hit) => hit.target.body), [cube, floor]);
  near(world.castShape(Shape.sphere(0.25), { position: DOWN.origin }, DOWN.direction, 10).distance, 2.25, 0.005);
  assert.deepEqual(world.overlapPoint([0, 2, 0]).map((overlap) => overlap.userData), [5]);
});

onEachEngine("a batch of rays is one call", (world, floor) => {
  const cube = addCube(world, [0, 2, 0]);
  const rays = Float32Array.of(0, 5, 0, 0, -1, 0, 10, 3, 5, 0, 0, -1, 0, 10, 3, 5, 0, 0, 1, 0, 10);
  const { distances, points, normals, bodies } = world.castRays(rays);
  near(distances.subarray(0, 2), [2.5, 5], 1e-4);
  assert.equal(distances[2], Infinity);
  near(points.subarray(0, 6), [0, 2.5, 0, 3, 0, 0], 1e-4);
  near(normals.subarray(0, 3), [0, 1, 0], 1e-4);
  assert.deepEqual([...bodies], [cube, floor, 0]);
});

onEachEngine("debug lines draw the twelve edges of a box", (world) => {
  const { positions, colors } = world.debugLines();
  assert.ok(positions instanceof Float32Array);
  assert.deepEqual([positions.length, colors.length], [12 * 6, 12 * 6]);
  assert.equal(Math.max(...positions), 100);
  assert.equal(world.debugLines({ shapes: false }).positions.length, 0);
});

onEachEngine("a mesh is the same given flat or nested", (world) => {
  const nested = Shape.triangleMesh(SQUARE, [[0, 1, 2], [0, 2, 3]]);
  const flat = Shape.triangleMesh(new Float32Array(SQUARE.flat()), Uint16Array.of(0, 1, 2, 0, 2, 3));
  assert.deepEqual(flat.geometry(), nested.geometry());
  assert.deepEqual(flat.geometry().triangles, Uint32Array.of(0, 1, 2, 0, 2, 3));
  world.createBody({ kind: "fixed", position: [0, 1, 0], colliders: [{ shape: flat }] });
  assert.equal(world.castRay({ ...DOWN, origin: [0.5, 5, -0.5] }).triangle, 1);
});

onEachEngine("a fixed timestep turns frames into steps", (world) => {
  const clock = new FixedTimestep(DT);
  assert.equal(clock.addTime(2.5 * DT), 2);
  while (clock.step(world));
  assert.equal(world.stepCount(), 2);
  near(clock.fraction(), 0.5, 1e-3);
});

onEachEngine("the state hash has all 64 bits and follows the state", (world) => {
  const before = world.stateHash();
  addCube(world, [0, 2, 0]);
  assert.equal(typeof before, "bigint");
  assert.notEqual(world.stateHash(), before);
  assert.deepEqual(world.support("characters"), engineSupport(world.engine(), "characters"));
});

test("a compound gives its parts back as shapes", () => {
  const parts = [{ shape: Shape.sphere(1) }, { shape: Shape.cuboid([1, 1, 1]), pose: { position: [5, 0, 0] } }];
  const compound = Shape.compound(parts);
  near(compound.volume(), (4 / 3) * Math.PI + 8, 1e-4);
  assert.deepEqual(compound.geometry().parts[0].shape.geometry(), { type: "sphere", radius: 1 });
});

test("plain values have their functions under their type's name", () => {
  const quarterTurn = { position: [1, 0, 0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] };
  near(Pose.transformPoint(quarterTurn, [1, 0, 0]), [1, 0, -1], 1e-6);
  const layers = LayerMatrix.none();
  layers.set(1, 2, true);
  assert.deepEqual(layers.filter(1), { category: 2, mask: 4, group: 0 });
});
