// Resynchronising, finding a desync, and lag compensation, through the generated classes.

import assert from "node:assert/strict";

import { DeltaReceiver, DeltaSender, PoseHistory, Shape } from "../pkg/all/index.js";
import { DT, GRAVITY, addCube, near, onEachEngine, run } from "./support/engines.js";

onEachEngine("a desync is named, and mended", (world) => {
  const cube = addCube(world, [0, 2, 0]);
  const before = world.snapshot();
  world.body(cube).setPosition([0, 3, 0]);
  const desync = before.firstDifference(world.snapshot());
  assert.deepEqual([Number(desync.object), desync.second], [cube, "3.0"]);
  world.resynchronize(before);
  assert.equal(before.firstDifference(world.snapshot()), null);
});

onEachEngine("a shot meets a body where it was", (world) => {
  addCube(world, [0, 5, 0], { kind: "kinematic", linearVelocity: [6, 0, 0] });
  const history = new PoseHistory(1);
  for (let step = 0; step < 60; step++) {
    world.step(DT);
    history.record(world);
  }
  near(history.castRay(world, 0.5, { origin: [0, 5, 0], direction: [1, 0, 0], maxDistance: 20 }).distance, 2.5, 0.002);
  near(history.castShape(world, 0.5, Shape.sphere(0.25), { position: [0, 5, 0] }, [1, 0, 0], 20).distance, 2.25, 0.002);
});

onEachEngine("a delta brings back the state that was recorded", (world) => {
  const cube = world.body(addCube(world, [0, 9, 0]));
  const [sender, receiver, start] = [new DeltaSender(), new DeltaReceiver(world), cube.state()];
  run(world, 0.5);
  sender.record(world);
  cube.setState(start);
  near(cube.position(), [0, 9, 0], 0);
  assert.equal(Number(receiver.apply(world, sender.delta(null))), 30);
  near(cube.state().linearVelocity, [0, -GRAVITY / 2, 0], 0.01);
});
