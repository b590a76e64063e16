// How one contact's impulse depends on the solver's iterations, from replays of one step.

import { type BodyId, type BodyState, PhysicsError, type World } from "anyphys";

import type { EngineName } from "../engines.ts";
import { ITERATIONS, type Settings } from "../settings.ts";
import { type Pair, Run } from "./run.ts";
import { openSnapshot } from "./transfer.ts";
import { hasWarmStart, tune } from "./tuning.ts";

/** A snapshot holds no cached impulses, so a warm start first takes the same step this many times. */
const REHEARSALS = 8;

export interface Curve {
  engine: EngineName;
  isWarm: boolean;
  /** In N·s, for as many of `ITERATIONS` as have been replayed. */
  impulses: number[];
}

export class Convergence {
  readonly curves: Curve[] = [];
  private readonly replays: Generator<undefined>;

  /** Takes the runs as they are now. The replays are on the raw engines, whose iterations they are about. */
  constructor(runs: readonly Run[], pair: Pair, settings: Settings) {
    const sources = runs.map(({ world, luggage }) => ({ engine: world.engine() as EngineName, snapshot: world.snapshot(), luggage }));
    const { curves } = this;
    this.replays = (function* () {
      try {
        for (const { engine, snapshot, luggage } of sources) {
          for (const isWarm of hasWarmStart(engine) ? [true, false] : [false]) {
            const curve: Curve = { engine, isWarm, impulses: [] };
            curves.push(curve);
            for (const iterations of ITERATIONS) {
              yield;
              const desc = tune(snapshot.desc(), { ...settings, iterations, warmStart: isWarm, corrections: false });
              curve.impulses.push(replay(() => new Run(openSnapshot(engine, snapshot, desc), luggage), pair, isWarm));
            }
          }
        }
      } finally {
        for (const { snapshot } of sources) snapshot.free();
      }
    })();
    this.replays.next();
  }

  /** Replays for about `milliseconds`, so that the page stays alive. Says whether there was any work. */
  advance(milliseconds: number): boolean {
    const [end, count] = [performance.now() + milliseconds, this.count()];
    while (!this.replays.next().done && performance.now() < end);
    return this.count() > count;
  }

  free(): void {
    this.replays.return(undefined);
  }

  private count(): number {
    return this.curves.reduce((sum, { impulses }) => sum + impulses.length, 0);
  }
}

/** NaN where the raw engine lacks something of the scene. */
function replay(open: () => Run, pair: Pair, isWarm: boolean): number {
  let run: Run | undefined;
  try {
    run = open();
    run.watch(pair);
    const states = awakened(run.world);
    for (let turn = isWarm ? REHEARSALS : 0; turn > 0; turn--) {
      run.step(null);
      for (const [id, state] of states) run.world.body(id).setState(state);
    }
    return run.step(null).impulse;
  } catch (error) {
    if (!(error instanceof PhysicsError) || error.code === "crashed") throw error;
    return NaN;
  } finally {
    run?.world.free();
  }
}

/** Wakes the free bodies, and returns their states. */
function awakened(world: World): [BodyId, BodyState][] {
  const links = new Set(world.articulations().flatMap((articulation) => articulation.links()));
  const bodies = world.bodies().filter((body) => body.kind() === "dynamic" && body.isEnabled() && !links.has(body.id()));
  for (const body of bodies) body.wake();
  return bodies.map((body) => [body.id(), body.state()]);
}
