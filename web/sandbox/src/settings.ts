// What the visitor chose, and its form in the page's address.

import { ENGINES, type EngineName } from "./engines.ts";

export const SPEEDS = [1, 0.25, 0.1];
export const SUBSTEPS = [1, 2, 4, 8];
export const ITERATIONS = [1, 2, 4, 8, 16, 32];

/** A solver setting of `null` leaves the choice to the scene, or else to the engine. */
export interface Settings {
  scene: string;
  engine: EngineName | "all";
  substeps: number | null;
  iterations: number | null;
  corrections: boolean;
  warmStart: boolean;
  /** Simulated seconds in one real second. */
  speed: number;
  contacts: boolean;
  paused: boolean;
}

export const DEFAULTS: Omit<Settings, "scene"> = {
  engine: "all",
  substeps: null,
  iterations: null,
  corrections: true,
  warmStart: true,
  speed: 1,
  contacts: false,
  paused: false,
};

/** A value that is not on offer gives its default, and a sentence in `problems`. */
export function readAddress(query: string, scenes: readonly [string, ...string[]]): [Settings, problems: string[]] {
  const parameters = new URLSearchParams(query);
  const problems: string[] = [];
  const read = <Value extends string | number>(name: string, allowed: readonly Value[]): Value | null => {
    const given = parameters.get(name);
    const found = allowed.find((value) => String(value) === given);
    if (given !== null && found === undefined) {
      problems.push(`The address has ${name}=${given}, but ${name} must be one of ${allowed.join(", ")}.`);
    }
    return found ?? null;
  };
  const settings: Settings = {
    scene: read("scene", scenes) ?? scenes[0],
    engine: read("engine", ["all", ...ENGINES] as const) ?? "all",
    substeps: read("substeps", SUBSTEPS),
    iterations: read("iterations", ITERATIONS),
    corrections: read("corrections", ["on", "off"]) !== "off",
    warmStart: read("warm", ["on", "off"]) !== "off",
    speed: read("speed", SPEEDS) ?? 1,
    contacts: read("contacts", ["on", "off"]) === "on",
    paused: read("paused", ["on", "off"]) === "on",
  };
  return [settings, problems];
}

export function writeAddress(settings: Settings): string {
  const entries = Object.entries({
    scene: settings.scene || null,
    engine: settings.engine,
    substeps: settings.substeps,
    iterations: settings.iterations,
    corrections: settings.corrections ? null : "off",
    warm: settings.warmStart ? null : "off",
    speed: settings.speed === 1 ? null : settings.speed,
    contacts: settings.contacts ? "on" : null,
    paused: settings.paused ? "on" : null,
  });
  return `?${entries.flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`)).join("&")}`;
}
