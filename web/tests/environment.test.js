// Fields, water, terrains and skeletons, through the generated classes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FieldDesc, RagdollDesc, Shape, WaterDesc } from "../pkg/all/index.js";
import { GRAVITY, addCube, near, onEachEngine, refused, run } from "./support/engines.js";

onEachEngine("a field replaces gravity, and a body's own replaces that", (world) => {
  const field = world.createField(FieldDesc.gravity([3, 0, 0]));
  const [led, own] = [addCube(world, [0, 5, 0]), addCube(world, [0, 5, 9], { gravity: [0, 2, 0] })];
  run(world, 0.5);
  near(world.body(led).linearVelocity(), [1.5, 0, 0], 0.01);
  near(world.body(own).linearVelocity(), [0, 1, 0], 0.01);
  world.field(field).setEnabled(false);
  near(world.gravityAt([0, 5, 0]), [0, -GRAVITY, 0], 1e-5);
});

onEachEngine("an explosion gives an impulse by area and distance", (world) => {
  const cube = addCube(world, [3, 5, 0], { mass: 50 });
  world.explode({ position: [0, 5, 0], radius: 5, impulse: 1000 });
  near(world.body(cube).linearVelocity(), [10, 0, 0], 0.5);
});

onEachEngine("a raft floats at the ratio of densities", (world) => {
  const water = world.createWater(WaterDesc.ocean(5));
  const raft = world.createBody({ position: [0, 5, 0], colliders: [{ shape: Shape.cuboid([1, 0.2, 1]), density: 250 }] });
  run(world, 8);
  near(world.submersion(raft), 0.25, 0.01);
  const sample = world.waterAt([9, 2, 0]);
  assert.equal(sample.water, water);
  near(sample.depth, 3, 1e-4);
});

onEachEngine("a terrain is dug, and names its surface", (world) => {
  const field = Shape.heightField([9, 9], [1, 1], new Float32Array(81).fill(5));
  const terrain = world.terrain(world.createTerrain({ shape: field, surfaces: [{ userData: 1 }, { userData: 2 }] }));
  terrain.setHeights({ first: [2, 2], samples: [2, 2], heights: [4, 4, 4, 4] });
  terrain.setCell([2, 0, 2], 1);
  const hit = world.castRay({ origin: [2.4, 9, 2.5], direction: [0, -1, 0], maxDistance: 8 });
  near(hit.point[1], 4, 0.01);
  assert.equal(Number(hit.colliderUserData), 2);
  refused(() => terrain.setCell([2, 0, 2], 7), "invalid_argument");
});

onEachEngine("a limp ragdoll takes its skeleton along", (world) => {
  const desc = RagdollDesc.humanoid(1.8, 70);
  const skeleton = desc.bones.map(({ name, parent, anchor }) => {
    const base = desc.bones[parent]?.anchor ?? [0, 0, 0];
    return { name, parent, pose: { position: anchor.map((part, axis) => part - base[axis]) } };
  });
  const [binding, ragdoll] = [RagdollDesc.bind(desc, skeleton), world.createRagdoll(desc)];
  const animated = { root: { position: [5, 9, 0] }, bones: skeleton.map((bone) => bone.pose) };
  world.placeRagdoll(ragdoll, binding, animated);
  world.releaseRagdoll(ragdoll);
  run(world, 0.5);
  const [pelvis] = world.readRagdoll(ragdoll, binding, animated).bones;
  near(skeleton[0].pose.position[1] - pelvis.position[1], GRAVITY / 8, 0.06);
});

test("two shapes have a gap without a world", () => {
  const gap = Shape.sphere(0.5).closestPoints({}, Shape.cuboid([1, 1, 1]), { position: [4, 0, 0] });
  near(gap.distance, 2.5, 1e-3);
  near(gap.normal, [1, 0, 0], 1e-3);
});
