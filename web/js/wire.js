// The wire: a stack of numbers in wasm memory, on which arguments go in and results come out.
//
// A call puts its arguments at the top and finds its result in their place, so a getter or a predicate
// may make calls of its own. What is no number waits in a list, and its index goes on the wire.
// `src/wire.rs` is the other end.

import { PhysicsError } from "./errors.js";

/**
 * @typedef {object} WasmExports
 * @property {WebAssembly.Memory} memory
 * @property {(index: number, base: number) => number} anyphys_call Gives 0 after `reportFailure`.
 * @property {() => void} anyphys_grow_wire
 * @property {(handle: number) => void} anyphys_release
 */

/** @type {WasmExports | undefined} None before `init`, and after a crash. */
let wasm;
/** @type {string | undefined} */
let crash;
let failure = { code: "", message: "" };
/** @type {unknown[]} What a predicate of the present call threw. */
const thrown = [];

/** @type {Float64Array} It is empty once the wire has moved or the memory has grown. */
let wire = new Float64Array(0);
let wirePlace = { address: 0, length: 0 };
let wireTop = 0;
let calls = 0;
/** @type {unknown[]} */
const waiting = [];

// Called from Rust.

/** @param {WasmExports} exports */
export function connect(exports) {
  wasm = exports;
}

/**
 * @param {number} address
 * @param {number} length
 */
export function reportWire(address, length) {
  wirePlace = { address: address >>> 0, length };
  wire = new Float64Array(0);
}

/**
 * @param {string} code
 * @param {string} message
 */
export function reportFailure(code, message) {
  failure = { code, message };
}

/** @param {string} message */
export function reportPanic(message) {
  crash = message;
}

/** @param {string} message */
export function reportWarning(message) {
  console.warn(`anyphys: ${message}`);
}

/** @param {unknown} value */
export function keepValue(value) {
  return waiting.push(value) - 1;
}

/** @param {number} index */
export function keptValue(index) {
  return waiting[index];
}

/**
 * Asks a predicate about what lies on the wire at `base`. What it throws waits until wasm has returned.
 *
 * @param {() => unknown} predicate
 * @param {number} base
 */
export function askPredicate(predicate, base) {
  if (thrown.length > 0) return false;
  try {
    rewindTo(base);
    return Boolean(predicate());
  } catch (error) {
    thrown.push(error);
    return false;
  }
}

// Called from the generated classes.

/** Returns the base of a call, for `runCall` and `closeCall`. */
export function openCall() {
  return wireTop;
}

/**
 * @param {number} index
 * @param {number} base
 */
export function runCall(index, base) {
  const module = connected();
  let isDone;
  calls++;
  try {
    isDone = module.anyphys_call(index, base);
  } catch (error) {
    throw trapped(error);
  }
  if (thrown.length > 0) throw thrown.pop();
  // Made here, so that the frames of wasm do not crowd the caller's out of its stack.
  if (!isDone) throw new PhysicsError(failure.code, failure.message);
  rewindTo(base);
}

/** While it stays the same, no world has changed. */
export function callsSoFar() {
  return calls;
}

/** @param {number} base */
export function closeCall(base) {
  wireTop = base;
  if (base === 0 && waiting.length > 0) waiting.length = 0;
}

/** @param {number} number */
export function putRaw(number) {
  if (wireTop >= wire.length) makeRoom();
  wire[wireTop++] = number;
}

/** Stands for what is left out, and ends a list. No argument is NaN. */
export function putNone() {
  putRaw(NaN);
}

/** @param {unknown} value */
export function putValue(value) {
  putRaw(keepValue(value));
}

export function takeNumber() {
  return /** @type {number} */ (wire[wireTop++]);
}

export function takeValue() {
  return waiting[takeNumber()];
}

/** @param {number} handle */
export function releaseHandle(handle) {
  wasm?.anyphys_release(handle);
}

function connected() {
  if (wasm) return wasm;
  throw crash === undefined ? new PhysicsError("not_initialized", "await init() before any other call") : crashed();
}

/** @param {number} base */
function rewindTo(base) {
  if (wire.length === 0) viewWire();
  wireTop = base;
}

function makeRoom() {
  const module = connected();
  try {
    if (wireTop >= wirePlace.length) module.anyphys_grow_wire();
  } catch (error) {
    throw trapped(error);
  }
  viewWire();
}

function viewWire() {
  wire = new Float64Array(connected().memory.buffer, wirePlace.address, wirePlace.length);
}

/**
 * A trap runs no destructors, so nothing in the module can be trusted afterwards.
 *
 * @param {unknown} cause
 */
function trapped(cause) {
  crash ??= String(cause);
  wasm = undefined;
  calls++;
  return Object.assign(crashed(), { cause });
}

function crashed() {
  return new PhysicsError("crashed", `the physics module crashed and must be loaded anew: ${String(crash)}`);
}
