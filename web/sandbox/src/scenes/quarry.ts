import { Shape, type TerrainId, type Vec3, type World } from "anyphys";

import { type Scene, addBody } from "./scene.ts";

/** The ground has so many samples on each side, so many metres apart, around the origin. */
const [SAMPLES, SPACING] = [65, 0.3];
const HALF = ((SAMPLES - 1) * SPACING) / 2;
/** A crater's radius, in samples, and its depth, in metres. */
const [REACH, DEPTH] = [5, 0.6];
/** A ball that lands faster than this, in m/s, bursts. */
const BURSTING_SPEED = 7;
const STEPS_BETWEEN_SHELLS = 150;

export const quarry: Scene = {
  name: "quarry",
  title: "Diggable ground",
  watch: [
    "Each ball that lands hard digs a crater and bursts. Throw your own.",
    "Only the crates near a crater wake; the pale ones further off sleep on.",
  ],
  needs: ["terrain", "fields"],
  camera: { target: [0, 0, 0], radius: 9, heading: 0.4, elevation: 0.6 },
  content(world) {
    const shape = Shape.heightField([SAMPLES, SAMPLES], [SPACING, SPACING], new Float32Array(SAMPLES ** 2));
    const ground = world.createTerrain({ shape, pose: { position: [-HALF, 0, -HALF] } });
    const crate = Shape.cuboid([0.25, 0.25, 0.25]);
    for (let count = 0; count < 36; count++) {
      addBody(world, crate, [2.4 * (count % 6) - 6, 0.25, 2.4 * Math.floor(count / 6) - 6], { mass: 30 });
    }
    const shell = addBody(world, Shape.sphere(0.25), [0.9, 6, 0.6], { ccd: true });
    return {
      beforeStep(world) {
        const round = world.stepCount() / STEPS_BETWEEN_SHELLS;
        if (round > 0 && Number.isInteger(round)) {
          world.body(shell).setPosition([5 * Math.sin(2.4 * round), 6, 5 * Math.cos(1.7 * round)]);
        }
      },
      rebuild: (world) => burst(world, ground),
    };
  },
};

/** Bursts the balls that are about to land, and says whether there were any. */
function burst(world: World, ground: TerrainId): boolean {
  const balls = world.awakeBodies().filter((body) => body.hasCcd() && Math.hypot(...body.linearVelocity()) > BURSTING_SPEED);
  const points = balls.flatMap((ball) => {
    const hit = world.castRay({ origin: ball.position(), direction: ball.linearVelocity(), maxDistance: 1 }, { kinds: ["fixed"] });
    if (hit) world.body(ball.id()).setLinearVelocity([0, 0, 0]);
    return hit ? [hit.point] : [];
  });
  for (const position of points) {
    world.explode({ position, radius: 2.5, impulse: 1200 });
    dig(world, ground, position);
  }
  return points.length > 0;
}

function dig(world: World, ground: TerrainId, [x, , z]: Vec3): void {
  const side = 2 * REACH + 1;
  const corner = (at: number): number => Math.min(Math.max(Math.round((at + HALF) / SPACING) - REACH, 0), SAMPLES - side);
  const patch = world.terrain(ground).heights([corner(x), corner(z)], [side, side]);
  const heights = Array.from(patch.heights, (height, at) => {
    const out = Math.hypot((at % side) - REACH, Math.floor(at / side) - REACH) / REACH;
    return height - DEPTH * Math.max(0, 1 - out ** 2);
  });
  world.terrain(ground).setHeights({ ...patch, heights });
}
