// The keyboard's hold on a world's first vehicle or character.

import type { World } from "anyphys";
import { Vector3 } from "three";

import { standing } from "./census.ts";

export interface Input {
  /** Each from -1 to 1. */
  forward: number;
  right: number;
  /** Jump, or pull the handbrake. */
  action: boolean;
  /** The camera's, in radians: a character walks away from it. */
  heading: number;
}

/** In m/s. */
const [WALKING_SPEED, JUMPING_SPEED] = [4, 5];
/** How much of full lock a key turns the wheel in a step. */
const STEERING_RATE = 0.06;

export function drive(world: World, { forward, right, action, heading }: Input): void {
  const [vehicle] = world.vehicles();
  if (vehicle) {
    const { steering } = vehicle.input();
    const change = Math.max(-STEERING_RATE, Math.min(STEERING_RATE, right - steering));
    const turned = Math.max(-1, Math.min(1, steering + change));
    vehicle.setInput({ throttle: forward, steering: turned, handbrake: Number(action) });
    return;
  }
  const [character] = world.characters();
  if (!character) return;
  const speed = WALKING_SPEED / Math.max(1, Math.hypot(forward, right));
  const [sine, cosine] = [speed * Math.sin(heading), speed * Math.cos(heading)];
  const stride = new Vector3(right * cosine - forward * sine, 0, -right * sine - forward * cosine);
  character.setDesiredVelocity(stride.applyQuaternion(standing(character.up())).toArray());
  if (action && (character.isGrounded() || character.isSwimming())) character.jump(JUMPING_SPEED);
}

/** A few words on what is driven, or none if nothing is. */
export function dashboard(world: World): string | null {
  const [vehicle] = world.vehicles();
  if (vehicle) {
    const gear = vehicle.gear();
    const name = gear > 0 ? `gear ${gear}` : gear < 0 ? "reverse" : "neutral";
    return `${Math.abs(vehicle.speed() * 3.6).toFixed(0)} km/h · ${name}`;
  }
  const [character] = world.characters();
  if (!character) return null;
  const where = character.isSwimming() ? "swimming" : character.isGrounded() ? "on the ground" : "in the air";
  return `${Math.hypot(...character.velocity()).toFixed(1)} m/s · ${where}`;
}
