// One world on one engine, and what is measured of it.

import { type BodyId, type ColliderId, type Contact, Shape, type Vec3, type World } from "anyphys";
import type { Vector3 } from "three";

import type { Script } from "../scenes/scene.ts";
import { Census, type Frame } from "./census.ts";
import { type Input, drive } from "./driving.ts";
import { type Handle, type Hold, takeHold } from "./hold.ts";

/** The length of a step, in seconds. */
export const DT = 1 / 60;
const MOST_BALLS = 30;

/** What one step measured. */
export interface Sample {
  milliseconds: number;
  /** In joules. */
  energy: number;
  /** Of the watched contact, in N·s; NaN while none is watched. */
  impulse: number;
}

/** Two colliders, by their places among the world's. */
export type Pair = readonly [number, number];

/** What goes along with a world to another engine. Ids stay the same there. */
export interface Luggage {
  script: Script;
  balls: readonly BodyId[];
}

export class Run {
  /** Replaced whenever bodies or joints come or go. */
  census: Census;
  frame: Frame;
  previousFrame: Frame;
  hold: (Hold & { target: Vector3 }) | null = null;
  private watched: { body: BodyId; colliders: readonly ColliderId[] } | null = null;

  constructor(
    readonly world: World,
    public luggage: Luggage,
  ) {
    this.census = new Census(world);
    this.frame = this.previousFrame = this.census.frame();
  }

  /** With no `input`, what is driven keeps its own. */
  step(input: Input | null): Sample {
    const { world } = this;
    const { script } = this.luggage;
    if (input) drive(world, input);
    script.beforeStep?.(world);
    this.hold?.moveTo(this.hold.target.toArray());
    const start = performance.now();
    const { moved, events } = world.step(DT);
    const milliseconds = performance.now() - start;
    this.census.update(moved);
    this.previousFrame = this.frame;
    this.frame = this.census.frame();
    const isRebuilt = script.rebuild?.(world) ?? false;
    if (isRebuilt || events.some(({ type }) => type === "jointBroke" || type === "leftWorld")) this.recount();
    const energy = this.census.energy() + (script.potentialEnergy?.(world) ?? 0);
    return { milliseconds, energy, impulse: this.watchedImpulse() };
  }

  /** The place of the driven vehicle or character among a frame's poses. */
  driven(): number | null {
    const [vehicle] = this.world.vehicles();
    if (vehicle) return this.census.byId.get(vehicle.chassis())?.index ?? null;
    return this.world.characterCount() > 0 ? this.census.members.length : null;
  }

  grab(handle: Handle): void {
    this.release();
    const hold = takeHold(this.world, handle);
    this.hold = hold && { ...hold, target: hold.start.clone() };
  }

  release(): void {
    this.hold?.release();
    this.hold = null;
  }

  /** Adds a ball that weighs three times the median body. */
  throwBall(position: Vec3, linearVelocity: Vec3, radius: number): void {
    const balls = [...this.luggage.balls];
    const others = this.census.members.filter(({ kind, id }) => kind === "dynamic" && !balls.includes(id));
    const masses = others.map(({ mass }) => mass).sort((first, second) => first - second);
    const mass = 3 * (masses[masses.length >> 1] ?? 1);
    const colliders = [{ shape: Shape.sphere(radius), material: { restitution: 0.4 } }];
    balls.push(this.world.createBody({ position, linearVelocity, mass, ccd: true, colliders }));
    if (balls.length > MOST_BALLS) {
      this.release();
      this.world.removeBodies(balls.splice(0, 1));
    }
    this.luggage = { ...this.luggage, balls };
    this.recount();
  }

  pairOf({ first, second }: Contact): Pair {
    const ids = this.world.colliders().map((collider) => collider.id());
    const place = ({ target }: Contact["first"]): number => (target.type === "collider" ? ids.indexOf(target.collider) : -1);
    return [place(first), place(second)];
  }

  watch(pair: Pair | null): void {
    const all = pair ? this.world.colliders() : [];
    const [first, second] = pair?.map((index) => all[index]) ?? [];
    // The later body is seldom the ground, which touches everything.
    this.watched = first && second ? { body: second.body(), colliders: [first.id(), second.id()] } : null;
  }

  isWatched({ first, second }: Contact): boolean {
    const colliders = this.watched?.colliders ?? [];
    return [first, second].every(({ target }) => target.type === "collider" && colliders.includes(target.collider));
  }

  /** In N·s, over the last step; NaN while no contact is watched. */
  watchedImpulse(): number {
    if (!this.watched || !this.census.byId.has(this.watched.body)) return NaN;
    const contacts = this.world.contactsOf(this.watched.body).filter((contact) => this.isWatched(contact));
    return contacts.reduce((sum, { impulse }) => sum + impulse, 0);
  }

  private recount(): void {
    this.census = new Census(this.world);
    this.frame = this.previousFrame = this.census.frame();
  }
}
