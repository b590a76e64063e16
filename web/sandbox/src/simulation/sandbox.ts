// One scene on the chosen engines, stepped together.

import { type Capability, PhysicsError, engineSupport } from "anyphys";

import { ENGINES, type EngineName } from "../engines.ts";
import type { Scene } from "../scenes/scene.ts";
import type { Settings } from "../settings.ts";
import { Convergence } from "./convergence.ts";
import type { Input } from "./driving.ts";
import { DT, type Pair, type Run, type Sample } from "./run.ts";
import { type Transfer, pack, startOf } from "./transfer.ts";
import { tune, tuningNotes } from "./tuning.ts";

/** How many steps the plots look back. */
export const HISTORY = 600;
/** A machine that cannot keep up runs the scene slower, rather than ever later. */
const MOST_STEPS_PER_FRAME = 3;

export interface Pane {
  engine: EngineName;
  /** None if the engine cannot run the scene; `notes` then say why. */
  run: Run | null;
  notes: string[];
}

export class Sandbox {
  panes: Pane[] = [];
  /** The latest steps, oldest first, each with a sample of every engine that ran it. */
  history: Partial<Record<EngineName, Sample>>[] = [];
  steps = 0;
  watched: Pair | null = null;
  /** Of the watched contact, at the moment when it was picked. */
  convergence: Convergence | null = null;
  /** None until the visitor first steers, so that a saved car keeps its throttle. */
  private input: Input | null = null;
  /** How far the clock is between the last two frames, from 0 to 1. */
  blend = 1;
  /** Kept while no pane can run the world, so that a switch back goes on with it. */
  private transfer: Transfer | null = null;

  constructor(
    public scene: Scene,
    public settings: Settings,
  ) {
    this.reset();
  }

  get runs(): Run[] {
    return this.panes.flatMap(({ run }) => run ?? []);
  }

  reset(scene: Scene = this.scene): void {
    for (const run of this.runs) run.world.free();
    this.transfer?.free();
    this.convergence?.free();
    this.transfer = this.watched = this.convergence = this.input = null;
    this.scene = scene;
    this.settings = { ...this.settings, scene: scene.name };
    this.history = [];
    this.steps = 0;
    this.blend = 1;
    this.panes = this.engines().map((engine) => this.open(engine, null));
  }

  steer(input: Input): void {
    if (this.input || input.forward !== 0 || input.right !== 0 || input.action) this.input = input;
  }

  /** Other engines or solver settings take over the running worlds, through snapshots. */
  change(changes: Partial<Omit<Settings, "scene">>): void {
    const before = this.settings;
    this.settings = { ...before, ...changes };
    if (this.settings.paused) this.blend = 1;
    if (!this.settings.contacts && this.watched) this.watch(null);
    const tuning = ["substeps", "iterations", "corrections", "warmStart"] as const;
    const isRetuned = tuning.some((key) => this.settings[key] !== before[key]);
    if (!isRetuned && this.settings.engine === before.engine) return;
    if (this.scene.showsCorrections && this.settings.corrections !== before.corrections) {
      this.reset();
      return;
    }

    const old = this.runs;
    if (old[0]) {
      this.transfer?.free();
      this.transfer = pack(old[0], this.scene);
    }
    this.panes = this.engines().map((engine) => {
      const pane = this.panes.find((pane) => pane.engine === engine);
      if (!pane?.run) return this.open(engine, this.transfer);
      if (!isRetuned) return pane;
      const own = pack(pane.run, this.scene);
      const reopened = this.open(engine, own);
      own.free();
      return reopened;
    });
    for (const run of old) if (!this.runs.includes(run)) run.world.free();
    for (const run of this.runs) run.watch(this.watched);
  }

  /** Lets `seconds` of real time pass. */
  advance(seconds: number): void {
    this.blend = Math.min(this.blend + (seconds * this.settings.speed) / DT, MOST_STEPS_PER_FRAME + 1);
    for (; this.blend > 1; this.blend--) this.step();
  }

  step(): void {
    if (this.runs.length === 0) return;
    const samples: Partial<Record<EngineName, Sample>> = {};
    for (const { engine, run } of this.panes) if (run) samples[engine] = run.step(this.input);
    if (this.history.push(samples) > HISTORY) this.history.shift();
    this.steps++;
  }

  /** Plots the impulse between two colliders from now on, in every pane. */
  watch(pair: Pair | null): void {
    this.watched = pair;
    for (const run of this.runs) run.watch(pair);
    for (const sample of this.history.flatMap((samples) => Object.values(samples))) sample.impulse = NaN;
    for (const { engine, run } of this.panes) {
      const latest = this.history.at(-1)?.[engine];
      if (run && latest) latest.impulse = run.watchedImpulse();
    }
    this.convergence?.free();
    this.convergence = pair && new Convergence(this.runs, pair, this.settings);
  }

  private engines(): readonly EngineName[] {
    return this.settings.engine === "all" ? ENGINES : [this.settings.engine];
  }

  private open(engine: EngineName, transfer: Transfer | null): Pane {
    const { needs } = this.scene;
    const missing = notesOn(engine, needs, "unsupported");
    if (missing.length > 0) return { engine, run: null, notes: missing };

    try {
      const run = (transfer ?? startOf(this.scene)).open(engine, tune(this.scene.world ?? {}, this.settings));
      return { engine, run, notes: [...notesOn(engine, needs, "approximate"), ...tuningNotes(engine, this.settings)] };
    } catch (error) {
      if (!(error instanceof PhysicsError) || error.code === "crashed") throw error;
      return { engine, run: null, notes: [error.message] };
    }
  }
}

/** The engine's own sentences on those of `capabilities` that it has at `level`. */
function notesOn(engine: EngineName, capabilities: readonly Capability[], level: "unsupported" | "approximate"): string[] {
  const answers = capabilities.map((capability) => engineSupport(engine, capability));
  return [...new Set(answers.filter((support) => support.level === level).map(({ note }) => note))];
}
