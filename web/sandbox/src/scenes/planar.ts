import { Shape } from "anyphys";

import { type Scene, X, Z, addBlock, addBody, seededRandom, turn } from "./scene.ts";

export const planar: Scene = {
  name: "planar",
  title: "2D playground",
  watch: [
    "A planar world: discs and boxes fall through pegs onto a motor's paddle and a seesaw, again and again.",
    "These are the 3D engines with their axes locked. Turn the camera: nothing leaves the plane.",
  ],
  needs: ["planar_worlds", "joints", "joint_motors", "cylinders"],
  camera: { target: [0, 4, 0], radius: 5, heading: 0, elevation: 0 },
  world: { planar: true },
  content(world) {
    for (const x of [-4.1, 4.1]) addBlock(world, [0.1, 4, 0.3], [x, 4, 0]);
    const facing = turn(X, Math.PI / 2);
    const peg = Shape.cylinder(0.3, 0.1);
    for (let row = 0; row < 3; row++) {
      for (let x = -3 + 0.6 * (row % 2); x < 3.1; x += 1.2) {
        addBody(world, peg, [x, 4.2 + row, 0], { kind: "fixed", rotation: facing });
      }
    }
    const paddle = world.createBody({
      position: [-1.9, 1.9, 0],
      colliders: [{ shape: Shape.cuboid([1.3, 0.08, 0.2]) }, { shape: Shape.cuboid([0.08, 1.3, 0.2]) }],
    });
    world.createJoint({ second: paddle, axis: Z, kind: { hinge: { motor: { velocity: -1.5, maxEffort: 30_000 } } } });
    const seesaw = addBody(world, Shape.cuboid([1.5, 0.08, 0.2]), [1.9, 1.6, 0]);
    world.createJoint({ second: seesaw, axis: Z, kind: { hinge: { limit: { min: -0.5, max: 0.5 } } } });

    const random = seededRandom();
    const disc = { shape: Shape.cylinder(0.2, 0.2), rotation: facing, material: { restitution: 0.6 } };
    const box = { shape: Shape.cuboid([0.17, 0.17, 0.2]) };
    const starts = Array.from({ length: 54 }, (_, index) => {
      const position = [((index % 9) - 4) * 0.75 + 0.12 * random(), 7 + 0.9 * Math.floor(index / 9), 0] as const;
      return { position, id: world.createBody({ position, colliders: [index % 2 === 0 ? disc : box] }) };
    });
    return {
      // What has fallen through starts again. In a heap it would jam the paddle.
      beforeStep(world) {
        for (const { id, position } of starts) {
          const body = world.body(id);
          if (body.position()[1] < -1 && world.overlapShape(box.shape, { position }).length === 0) body.setState({ pose: { position } });
        }
      },
    };
  },
};
