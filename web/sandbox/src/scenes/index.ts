import { bowl } from "./bowl.ts";
import { car } from "./car.ts";
import { chains } from "./chains.ts";
import { character } from "./character.ts";
import { cloth } from "./cloth.ts";
import { friction } from "./friction.ts";
import { gears } from "./gears.ts";
import { hail } from "./hail.ts";
import { harbour } from "./harbour.ts";
import { heavyChain } from "./heavy-chain.ts";
import { orbits } from "./orbits.ts";
import { pile } from "./pile.ts";
import { planar } from "./planar.ts";
import { planet } from "./planet.ts";
import { pyramid } from "./pyramid.ts";
import { quarry } from "./quarry.ts";
import { ragdolls } from "./ragdolls.ts";
import type { Scene } from "./scene.ts";
import { staticFriction } from "./static-friction.ts";
import { tiles } from "./tiles.ts";
import { top } from "./top.ts";
import { towers } from "./towers.ts";

/** The first opens by default. */
export const SCENES: readonly [Scene, ...Scene[]] = [
  pyramid,
  heavyChain,
  tiles,
  hail,
  towers,
  pile,
  friction,
  staticFriction,
  gears,
  bowl,
  top,
  chains,
  orbits,
  ragdolls,
  character,
  car,
  cloth,
  planar,
  harbour,
  planet,
  quarry,
];
