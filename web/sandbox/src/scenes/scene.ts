// What a scene is, and the pieces that several are made of.

import { Shape } from "anyphys";
import type { BodyDesc, BodyId, Capability, Quat, Snapshot, Vec3, World, WorldDesc } from "anyphys";

export interface Scene {
  /** Its name in the address; empty for a visitor's file. */
  name: string;
  title: string;
  /** Two lines on what to watch for. */
  watch: readonly [string, string];
  needs: readonly Capability[];
  /** Without one, the camera is fitted to the bodies. */
  camera: Viewpoint | null;
  world?: WorldDesc;
  /** Whether bodies leave a line behind them. */
  trails?: boolean;
  /** Whether it is about the corrections, so that switching them starts it anew. */
  showsCorrections?: boolean;
  /** Whether `content` fits itself to the engine, so that one engine's world is not right for another. */
  isFitted?: boolean;
  /** Fills an empty world, or is the whole world. */
  content: ((world: World) => Script | undefined) | Snapshot;
}

export interface Viewpoint {
  /** What the camera looks at, in metres; from the car or character if the world has one. */
  target: Vec3;
  /** How much around the target is in view, in metres. */
  radius: number;
  /** About Y, from +Z toward +X, in radians. */
  heading: number;
  /** Above the horizon, in radians. */
  elevation: number;
}

/** A scene's own rules. They hold ids and never a world, so they go on after a switch of engine. */
export interface Script {
  beforeStep?: (world: World) => void;
  /** Runs after each step, and says whether it changed bodies or shapes, which are then drawn anew. */
  rebuild?: (world: World) => boolean;
  /** The potential of the forces that `beforeStep` applies, in joules. */
  potentialEnergy?: (world: World) => number;
  /** A few words for the pane, on how the scene is going. */
  status?: (world: World) => string;
  /** What an import approximated or left out. */
  warnings?: readonly string[];
}

export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];

export function turn([x, y, z]: Vec3, radians: number): Quat {
  const sine = Math.sin(radians / 2);
  return [x * sine, y * sine, z * sine, Math.cos(radians / 2)];
}

export function addBody(world: World, shape: Shape, position: Vec3, more: BodyDesc = {}): BodyId {
  return world.createBody({ position, colliders: [{ shape }], ...more });
}

export function addBlock(world: World, halfExtents: Vec3, position: Vec3, rotation?: Quat): BodyId {
  return addBody(world, Shape.cuboid(halfExtents), position, { kind: "fixed", rotation });
}

/** Level ground at y = 0. */
export function addGround(world: World): BodyId {
  return addBody(world, Shape.plane(), [0, 0, 0], { kind: "fixed" });
}

/** The same numbers from -1 to 1 on every call, so that every pane gets the same scene. */
export function seededRandom(): () => number {
  let state = 20_240_229;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2 ** 30 - 1;
  };
}
