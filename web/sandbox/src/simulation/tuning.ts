// The solver settings, as each engine spells them.

import type { WorldDesc } from "anyphys";

import type { EngineName } from "../engines.ts";
import type { Settings } from "../settings.ts";

const JOLT_LEAST_ITERATIONS = 2;

export function tune(base: WorldDesc, { substeps, iterations, corrections, warmStart }: Settings): WorldDesc {
  const [jolt, rapier, physx] = [{ ...base.jolt }, { ...base.rapier }, { ...base.physx }];
  if (iterations !== null) {
    jolt.velocityIterations = Math.max(iterations, JOLT_LEAST_ITERATIONS);
    rapier.solverIterations = iterations;
    physx.positionIterations = iterations;
  }
  jolt.warmStart = rapier.warmStart = warmStart;
  const fixed = { threads: 1, trackAllContacts: true };
  return { ...base, substeps: substeps ?? base.substeps, corrections, jolt, rapier, physx, ...fixed };
}

export function hasWarmStart(engine: EngineName): boolean {
  return engine !== "physx";
}

/** Sentences on the settings that `engine` cannot follow. */
export function tuningNotes(engine: EngineName, { iterations, warmStart }: Settings): string[] {
  if (engine === "jolt" && iterations !== null && iterations < JOLT_LEAST_ITERATIONS) {
    return [`Jolt runs ${JOLT_LEAST_ITERATIONS} iterations, its least.`];
  }
  return !hasWarmStart(engine) && !warmStart ? ["PhysX has no switch for warm starting."] : [];
}
