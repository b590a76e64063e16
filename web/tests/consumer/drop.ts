// What a user of the package writes. It is compiled in a project that has only the tarball.

import type * as Physics from "anyphys";

type Entry = Pick<typeof Physics, "init" | "engines">;

export async function dropOnEach(entry: Entry & { World: unknown; Shape: unknown }): Promise<Record<string, number>> {
  // Every entry has the same API, but classes of its own.
  const { World, Shape, engines, init } = entry as typeof Physics;
  await init();
  const heights: Record<string, number> = {};
  for (const engine of engines()) {
    using world = World.withEngine(engine, { gravity: [0, -9.81, 0] });
    using floor = Shape.plane();
    using cube = Shape.cuboid([0.5, 0.5, 0.5]);
    world.createBody({ kind: "fixed", colliders: [{ shape: floor }] });
    const box = world.createBody({ position: [0, 2, 0], colliders: [{ shape: cube, material: { friction: 0.8 } }] });
    for (let step = 0; step < 120; step++) world.step(1 / 60);
    heights[world.engine()] = world.body(box).pose().position[1];
  }
  return heights;
}
