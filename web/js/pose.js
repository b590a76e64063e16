// A body's position and rotation are nearly always read together, so one call fetches both.

import { handleOfView, idOfView } from "./objects.js";
import { writeQuat, writeVec3 } from "./results.js";
import { callsSoFar, closeCall, openCall, putRaw, runCall, takeNumber } from "./wire.js";

/** @typedef {import("./objects.js").View} View */

/** It holds until the next call into wasm. */
const fetched = { calls: -1, handle: 0, id: 0, x: 0, y: 0, z: 0, i: 0, j: 0, k: 0, w: 0 };

/** @type {(poseCall: number, body: View, target: unknown) => unknown} */
export function positionOf(poseCall, body, target) {
  const { x, y, z } = fetchPose(poseCall, body);
  if (target === undefined) return [x, y, z];
  writeVec3(target, "target", x, y, z);
  return target;
}

/** @type {(poseCall: number, body: View, target: unknown) => unknown} */
export function rotationOf(poseCall, body, target) {
  const { i, j, k, w } = fetchPose(poseCall, body);
  if (target === undefined) return [i, j, k, w];
  writeQuat(target, "target", i, j, k, w);
  return target;
}

/** @type {(poseCall: number, body: View) => typeof fetched} */
function fetchPose(poseCall, body) {
  const handle = handleOfView(body), id = idOfView(body);
  if (fetched.calls === callsSoFar() && fetched.handle === handle && fetched.id === id) return fetched;
  const base = openCall();
  try {
    putRaw(handle);
    putRaw(id);
    runCall(poseCall, base);
    fetched.x = takeNumber();
    fetched.y = takeNumber();
    fetched.z = takeNumber();
    fetched.i = takeNumber();
    fetched.j = takeNumber();
    fetched.k = takeNumber();
    fetched.w = takeNumber();
  } finally {
    closeCall(base);
  }
  fetched.calls = callsSoFar();
  fetched.handle = handle;
  fetched.id = id;
  return fetched;
}
