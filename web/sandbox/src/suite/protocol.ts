// What the page asks of its worker, and the answers. Scenarios, benchmarks and engines go by their places in the list.

import type { EngineName } from "../engines.ts";

export interface Catalogue {
  engines: EngineName[];
  scenarios: { name: string; needsThreads: boolean; isHeavy: boolean }[];
  benchmarks: { name: string; summary: string; size: number }[];
}

export type Outcome = "pass" | "unsupported" | "deviation" | "fail" | "crash";

export interface Verdict {
  outcome: Outcome;
  problems: string[];
  /** Why it is unsupported or a known gap. */
  excuses: string[];
}

export interface Timing {
  median_ms: number;
  p95_ms: number;
  healthy: boolean;
  problems: string[];
}

export interface Player {
  list: () => Catalogue;
  play: (scenario: number, engine: number) => Promise<Verdict>;
  /** A count of 0 means the scene's own. */
  measure: (scene: number, engine: number, repeats: number, samples: number) => Promise<Timing | { error: string }>;
}

export type Request = { [Name in keyof Player]: [Name, ...Parameters<Player[Name]>] }[keyof Player];
export type Reply = { value: unknown } | { failure: string };
