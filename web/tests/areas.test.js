// Each area of the facade, through the generated classes. The scenarios judge the physics; these
// show that every kind of argument and result crosses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { GltfScene, JointDesc, RagdollDesc, Replay, Shape, Snapshot, SoftMesh, VehicleDesc, World, engines } from "../pkg/all/index.js";
import { DT, GRAVITY, addCube, near, onEachEngine, refused, run } from "./support/engines.js";

onEachEngine("a joint carries a weight, and breaks under a greater one", (world) => {
  const bob = addCube(world, [0, 5, 0], { mass: 10, canSleep: false });
  const joint = world.joint(world.createJoint({ second: bob, kind: "point", anchor: [0, 6, 0] }));
  run(world, 0.5);
  near(joint.reaction().force, [0, 10 * GRAVITY, 0], 2);
  assert.equal(joint.first(), null);
  joint.setBreakForce(50);
  const broken = run(world, 0.1).filter(({ type }) => type === "jointBroke");
  assert.deepEqual(broken.map((event) => event.joint), [joint.id()]);
});

onEachEngine("a motor turns a hinge", (world) => {
  const hinge = JointDesc.hinge(null, addCube(world, [0, 5, 0]), { motor: { velocity: 2 } });
  const joint = world.joint(world.createJoint({ ...hinge, anchor: [0, 5, 0], axis: [0, 1, 0] }));
  run(world, 1);
  near(joint.velocity(), 2, 0.02);
});

onEachEngine("an articulation holds an angle, or is refused", (world) => {
  const body = { position: [0.5, 5, 0], colliders: [{ shape: Shape.cuboid([0.5, 0.05, 0.05]) }] };
  const motor = { position: 0.5, spring: { frequency: 5, dampingRatio: 1 } };
  const desc = { links: [{ body, joint: { hinge: { motor } }, anchor: [0, 5, 0], axis: [0, 0, 1] }] };
  if (world.support("articulations").level === "unsupported") {
    refused(() => world.createArticulation(desc), "unsupported");
    return;
  }
  const arm = world.articulation(world.createArticulation(desc));
  run(world, 1);
  near(arm.jointPositions(), [0.5], 0.02);
});

onEachEngine("a ragdoll has the mass that was asked for", (world) => {
  const ragdoll = world.createRagdoll(RagdollDesc.humanoid(1.8, 70));
  near(ragdoll.bodies.reduce((sum, id) => sum + world.body(id).mass(), 0), 70, 0.01);
  world.removeRagdoll(ragdoll);
  assert.equal(world.bodyCount(), 1);
});

onEachEngine("a character walks at its speed", (world) => {
  const character = world.character(world.createCharacter());
  character.setDesiredVelocity([2, 0, 0]);
  run(world, 1);
  near(character.position()[0], 2, 0.1);
  assert.ok(character.isGrounded());
});

onEachEngine("a car stands on its wheels and drives forward", (world) => {
  const car = world.vehicle(world.createVehicle({ ...VehicleDesc.car(), position: [0, 1, 0] }));
  run(world, 1);
  assert.deepEqual(car.wheels().map((wheel) => wheel.contact !== null), [true, true, true, true]);
  car.setInput({ throttle: 1 });
  run(world, 2);
  assert.ok(car.speed() > 1);
  refused(() => car.setInput({ throtle: 1 }), "invalid_argument");
  const [id, chassis] = [car.id(), car.chassis()];
  assert.equal(world.vehicleOf(chassis), id);
  world.removeVehicle(id);
  assert.deepEqual([world.contains(id), world.contains(chassis)], [false, true]);
});

onEachEngine("a cloth hangs from its pin, and gives its vertices in one call", (world) => {
  const mesh = SoftMesh.cloth([1, 1], [5, 5]);
  const cloth = world.softBody(world.createSoftBody({ mesh, position: [0, 5, 0], anchors: [{ vertex: 0 }] }));
  const pin = cloth.vertexPositions().slice(0, 3);
  run(world, 0.5);
  const { positions, normals } = cloth.copyVertices();
  assert.deepEqual(positions, cloth.vertexPositions());
  assert.deepEqual([positions.length, SoftMesh.triangles(mesh).length], [25 * 3, 32 * 3]);
  near(positions.subarray(0, 3), pin, 1e-3);
  near(Math.hypot(...normals.subarray(36, 39)), 1, 1e-4);
  assert.ok(cloth.centerOfMass()[1] < 4.8);
});

onEachEngine("a snapshot opens on every engine, from bytes and from text", (world) => {
  const cube = addCube(world, [0, 5, 0], { angularVelocity: [1, 2, 3] });
  run(world, 0.1);
  const snapshot = world.snapshot();
  for (const stored of [Snapshot.fromBytes(snapshot.toBytes()), Snapshot.fromJson(snapshot.toJson())]) {
    for (const engine of engines()) {
      const opened = World.fromSnapshot(engine, stored);
      near(opened.poses([cube]), world.poses([cube]), 1e-6);
      opened.free();
    }
  }
  refused(() => Snapshot.fromBytes(snapshot.toBytes().subarray(0, 30)), "bad_data");
});

onEachEngine("a snapshot that a native program wrote opens and runs", (other) => {
  for (const name of ["yard-1.snapshot", "yard-1.json"]) {
    const bytes = readFileSync(new URL(`../../conformance/tests/files/samples/${name}`, import.meta.url));
    const world = World.fromSnapshot(other.engine(), Snapshot.fromBytes(bytes));
    run(world, 5 * DT);
    assert.deepEqual([world.bodyCount(), world.vehicleCount(), world.softBodyCount()], [35, 1, 1]);
    near(world.time(), 2, 1e-4);
    world.free();
  }
});

onEachEngine("a checkpoint rolls the world back", (world) => {
  const cube = addCube(world, [0, 5, 0]);
  const checkpoint = world.checkpoint();
  run(world, 0.2);
  world.removeBody(cube);
  world.restore(checkpoint);
  assert.deepEqual(world.body(cube).position(), [0, 5, 0]);
});

onEachEngine("a recording replays to the same bits, in a world that can only be read", (other) => {
  const world = World.withEngine(other.engine());
  world.startRecording();
  const cube = addCube(world, [0.1, 5, 0], { angularVelocity: [1, 2, 3] });
  run(world, 10 * DT);
  const replay = Replay.fromBytes(null, world.stopRecording());
  const replayed = replay.world();
  for (let step; (step = replay.step()); ) assert.deepEqual([step.sameBits, ...step.step.moved.bodies], [true, cube]);
  replay.free();
  assert.equal(replayed.stateHash(), world.stateHash());
  refused(() => replayed.step(DT), "not_allowed");
  for (const resource of [replayed, world]) resource.free();
});

onEachEngine("a glTF mesh becomes a fixed body", (world) => {
  const file = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "roof", mesh: 0, translation: [0, 2, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-1, 0, -1], max: [1, 0, 1] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "roof.bin", byteLength: 36 }],
  };
  const files = { "roof.bin": Float32Array.of(-1, 0, -1, 0, 0, 1, 1, 0, -1).buffer };
  const { bodies } = world.importGltf(GltfScene.fromBytesWithFiles(new TextEncoder().encode(JSON.stringify(file)), files));
  const hit = world.castRay({ origin: [0, 5, 0], direction: [0, -1, 0], maxDistance: 10 });
  assert.deepEqual([bodies[0].name, bodies[0].body], ["roof", hit.target.body]);
  near(hit.distance, 3, 1e-4);
});
