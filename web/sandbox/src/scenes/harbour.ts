import { Shape } from "anyphys";

import { type Scene, X, Z, addBlock, addBody, seededRandom, turn } from "./scene.ts";

/** The samples along each side of the basin, a metre apart. */
const SAMPLES = 25;

export const harbour: Scene = {
  name: "harbour",
  title: "Harbour",
  watch: [
    "The capsized boat has a lead keel and rights itself. Planks turn flat, and each crate floats as deep as its density says.",
    "Walk off the quay to swim, and jump to leave the water.",
  ],
  needs: ["water", "characters"],
  camera: { target: [0, -0.5, -5], radius: 8, heading: 0.3, elevation: 0.45 },
  content(world) {
    addBlock(world, [12, 0.25, 12], [0, -3.25, -6]);
    addBlock(world, [12, 1.65, 3], [0, -1.35, 3]);
    const basin = world.createWater({
      pose: { position: [0, 0, -6] },
      halfExtents: [12, 12],
      depth: 3,
      waves: { samples: [SAMPLES, SAMPLES], spacing: [1, 1] },
    });
    const hull = { shape: Shape.capsule(1.2, 0.6), rotation: turn(Z, Math.PI / 2), density: 150 };
    const colliders = [
      hull,
      { shape: Shape.cuboid([0.6, 0.2, 0.05]), position: [0, -0.9, 0] as const, density: 11_000 },
      { shape: Shape.cuboid([0.04, 1, 0.04]), position: [0, 1.6, 0] as const, density: 300 },
    ];
    world.createBody({ position: [-3, 0.3, -6], rotation: turn(X, 2.9), colliders });
    const crate = Shape.cuboid([0.45, 0.25, 0.45]);
    for (const [place, density] of [100, 500, 900].entries()) {
      world.createBody({ position: [1.5 * place, 1, -2.5], colliders: [{ shape: crate, density }] });
    }
    const [plank, barrel, random] = [Shape.cuboid([1, 0.04, 0.2]), Shape.cylinder(0.45, 0.3), seededRandom()];
    for (let piece = 0; piece < 8; piece++) {
      const isPlank = piece % 2 === 0;
      const more = { mass: isPlank ? 35 : 90, rotation: turn(Z, 1.2 + 0.3 * random()) };
      addBody(world, isPlank ? plank : barrel, [1 + 1.3 * (piece % 4), 1.5, -6 - 2 * Math.floor(piece / 4)], more);
    }
    world.createCharacter({ position: [0, 0.3, 1] });
    return {
      beforeStep(world) {
        const time = world.time();
        const height = (x: number, z: number): number => 0.14 * Math.sin(0.6 * z - 1.6 * time) + 0.06 * Math.sin(0.9 * x + 2.1 * time);
        world.water(basin).setHeights(Array.from({ length: SAMPLES ** 2 }, (_, at) => height(at % SAMPLES, Math.floor(at / SAMPLES))));
      },
    };
  },
};
