// Takes results off the wire, as `src/results.rs` put them there.
//
// A target is written only once all is taken, since its setters may make calls of their own.

import { isIndexed, isObject } from "./arguments.js";
import { refused } from "./errors.js";
import { takeNumber } from "./wire.js";

export function takeBoolean() {
  return takeNumber() !== 0;
}

/**
 * @template Item
 * @param {() => Item} takeItem
 */
export function takeList(takeItem) {
  const items = [];
  while (takeBoolean()) items.push(takeItem());
  return items;
}

export function takeVec2() {
  return [takeNumber(), takeNumber()];
}

export function takeVec3() {
  return [takeNumber(), takeNumber(), takeNumber()];
}

export function takeQuat() {
  return [takeNumber(), takeNumber(), takeNumber(), takeNumber()];
}

/** @param {unknown} target */
export function takeVec3Into(target) {
  writeVec3(target, "target", takeNumber(), takeNumber(), takeNumber());
  return target;
}

/** @param {unknown} target */
export function takeQuatInto(target) {
  writeQuat(target, "target", takeNumber(), takeNumber(), takeNumber(), takeNumber());
  return target;
}

/** @param {unknown} target */
export function takePoseInto(target) {
  const x = takeNumber(), y = takeNumber(), z = takeNumber();
  const i = takeNumber(), j = takeNumber(), k = takeNumber(), w = takeNumber();
  if (!isObject(target)) throw refused("target", target, "an object with a position and a rotation");
  writeQuat(target.rotation, "target.rotation", i, j, k, w);
  writeVec3(target.position, "target.position", x, y, z);
  return target;
}

/** @type {(target: unknown, name: string, x: number, y: number, z: number) => void} */
export function writeVec3(target, name, x, y, z) {
  if (hasRoom(target, 3)) {
    target[0] = x;
    target[1] = y;
    target[2] = z;
  } else if (isObject(target) && typeof target.z === "number") {
    target.x = x;
    target.y = y;
    target.z = z;
  } else throw refused(name, target, "an array, room for 3 floats, or { x, y, z }");
}

/** @type {(target: unknown, name: string, x: number, y: number, z: number, w: number) => void} */
export function writeQuat(target, name, x, y, z, w) {
  if (hasRoom(target, 4)) {
    target[0] = x;
    target[1] = y;
    target[2] = z;
    target[3] = w;
  } else if (!isObject(target) || typeof target.w !== "number") {
    throw refused(name, target, "an array, room for 4 floats, or { x, y, z, w }");
  } else if (typeof target.set === "function") {
    // A quaternion of three.js works out its object's Euler angles on every change.
    /** @type {{ set: (...parts: number[]) => void }} */ (target).set(x, y, z, w);
  } else {
    target.x = x;
    target.y = y;
    target.z = z;
    target.w = w;
  }
}

/** @type {(target: unknown, length: number) => target is Record<number, unknown>} */
function hasRoom(target, length) {
  if (!isIndexed(target)) return false;
  return Array.isArray(target) || ((target instanceof Float32Array || target instanceof Float64Array) && target.length >= length);
}
