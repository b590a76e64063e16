// A running world on its way to another engine, or to other solver settings.

import { type BodyDesc, type BodyState, type Snapshot, World, type WorldDesc } from "anyphys";

import type { EngineName } from "../engines.ts";
import type { Scene } from "../scenes/scene.ts";
import { Run } from "./run.ts";

export interface Transfer {
  open: (engine: EngineName, desc: WorldDesc) => Run;
  free: () => void;
}

/** The scene at its start. */
export function startOf({ content }: Scene): Transfer {
  const open = (engine: EngineName, desc: WorldDesc): Run => {
    if (typeof content !== "function") return new Run(openSnapshot(engine, content, desc), { script: {}, balls: [] });
    const world = World.withEngine(engine, desc);
    try {
      return new Run(world, { script: content(world) ?? {}, balls: [] });
    } catch (error) {
      world.free();
      throw error;
    }
  };
  return { open, free: () => undefined };
}

export function pack(run: Run, scene: Scene): Transfer {
  run.release();
  if (scene.isFitted) return packStates(run, scene);
  const [snapshot, { luggage }] = [run.world.snapshot(), run];
  return { open: (engine, desc) => new Run(openSnapshot(engine, snapshot, desc), luggage), free: () => { snapshot.free(); } };
}

export function openSnapshot(engine: EngineName, snapshot: Snapshot, desc: WorldDesc): World {
  const tuned = snapshot.withDesc(desc);
  try {
    return World.fromSnapshot(engine, tuned);
  } finally {
    tuned.free();
  }
}

/** Each engine makes its own bodies, which then go where those of `run` are. */
function packStates({ world, luggage }: Run, scene: Scene): Transfer {
  const own = world.bodies().filter((body) => !luggage.balls.includes(body.id()));
  const states = own.map((body): BodyState | null => (body.isEnabled() ? body.state() : null));
  const balls = luggage.balls.map((id): BodyDesc => world.body(id).desc());
  const open = (engine: EngineName, desc: WorldDesc): Run => {
    const { world, luggage } = startOf(scene).open(engine, desc);
    for (const [index, body] of world.bodies().entries()) {
      const state = states[index];
      if (!state) body.setEnabled(false);
      else if (body.kind() !== "fixed") body.setState(state);
    }
    return new Run(world, { ...luggage, balls: world.createBodies(balls) });
  };
  return { open, free: () => undefined };
}
