import { type BodyId, Shape, type Vec3, type World } from "anyphys";

import { type Scene, Z, addBlock, addBody, addGround, turn } from "./scene.ts";

/** Of the beam that everything hangs from, in metres. */
const HEIGHT = 5;

function addDoublePendulum(world: World, z: number): void {
  const rod = { distance: { min: 1.6, max: 1.6 } };
  const [elbow, end]: [Vec3, Vec3] = [[1.6, HEIGHT, z], [3.2, HEIGHT, z]];
  const [inner, outer] = [addBody(world, Shape.sphere(0.22), elbow), addBody(world, Shape.sphere(0.22), end)];
  world.createJoint({ second: inner, kind: rod, anchor: [0, HEIGHT, z], secondAnchor: elbow });
  world.createJoint({ first: inner, second: outer, kind: rod });
}

function addSlackRope(world: World, z: number): void {
  const start: Vec3 = [-1.8, HEIGHT, z];
  const second = addBody(world, Shape.cuboid([0.25, 0.25, 0.25]), start);
  world.createJoint({ second, kind: { distance: { min: 0, max: 3.2 } }, anchor: [0, HEIGHT, z], secondAnchor: start });
}

function addChain(world: World, z: number): void {
  const [links, length] = [12, 0.3];
  const link = Shape.capsule(0.09, 0.06);
  let first: BodyId | null = null;
  for (let index = 0; index < links; index++) {
    const more = { rotation: turn(Z, Math.PI / 2), mass: 1 };
    const second = addBody(world, link, [-(index + 0.5) * length, HEIGHT, z], more);
    world.createJoint({ first, second, kind: "point", anchor: [-index * length, HEIGHT, z] });
    first = second;
  }
  const second = addBody(world, Shape.sphere(0.32), [-links * length - 0.32, HEIGHT, z], { mass: 20 });
  world.createJoint({ first, second, kind: "point", anchor: [-links * length, HEIGHT, z] });
}

export const chains: Scene = {
  name: "chains",
  title: "Rods, ropes, chains",
  watch: [
    "A double pendulum on rods, a crate on a slack rope, and a chain with a ball 20 times a link's mass.",
    "Switch to the raw engines, and look for gaps between the links at the bottom of the swing.",
  ],
  needs: ["joints", "minimum_distance"],
  camera: { target: [0, 3, 0], radius: 4.4, heading: 0.4, elevation: 0.2 },
  content(world) {
    addGround(world);
    addBlock(world, [0.1, 0.06, 2], [0, HEIGHT + 0.16, 0]);
    addDoublePendulum(world, -1.5);
    addSlackRope(world, 0);
    addChain(world, 1.5);
    return undefined;
  },
};
