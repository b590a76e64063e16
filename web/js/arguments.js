// Checks arguments and puts them on the wire, before wasm runs, so that a getter or an iterator that
// throws never unwinds through Rust. `src/arguments.rs` reads them.
//
// A `field`, such as ".position", is joined to the argument's name only for an error.

import { PhysicsError, refused } from "./errors.js";
import { putNone, putRaw, putValue } from "./wire.js";

/** @typedef {Float32ArrayConstructor | Uint32ArrayConstructor} NumberArrayClass */
/** @typedef {Partial<Record<string, unknown>>} Fields */

const FILTER_FIELDS = ["mask", "kinds", "sensors", "exclude", "predicate"];
/** In the order of their bits. */
const BODY_KINDS = ["fixed", "kinematic", "dynamic"];

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putNumber(value, name, field = "") {
  if (!isFiniteNumber(value)) throw refused(name + field, value, "a finite number");
  putRaw(value);
}

/** @type {(value: unknown, name: string, least: number, most: number) => void} */
export function putInteger(value, name, least, most) {
  putRaw(wholeNumber(value, name, least, most));
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putBits(value, name, field = "") {
  if (!isBits(value)) throw refused(name + field, value, "a whole number of 32 bits");
  putRaw(value >>> 0);
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putBoolean(value, name, field = "") {
  if (typeof value !== "boolean") throw refused(name + field, value, "a boolean");
  putRaw(value ? 1 : 0);
}

/** @type {(value: unknown, name: string) => void} */
export function putText(value, name) {
  if (typeof value !== "string") throw refused(name, value, "a string");
  putValue(value);
}

/** @type {(value: unknown, name: string) => void} A text of JSON, or what `JSON.parse` made of one. */
export function putJsonText(value, name) {
  putText(isRecord(value) ? JSON.stringify(value) : value, name);
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putId(value, name, field = "") {
  if (typeof value !== "number" || !Number.isSafeInteger(value) || value < 0) throw refused(name + field, value, "an id");
  putRaw(value);
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putIds(value, name, field = "") {
  if (isIndexed(value)) for (let index = 0; index < value.length; index++) putId(value[index], name, field);
  else for (const id of itemsOf(value, name + field)) putId(id, name, field);
  putNone();
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putVec2(value, name, field = "") {
  vectorParts(value, name + field, 2).forEach(putRaw);
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putVec3(value, name, field = "") {
  const isPut = isIndexed(value)
    ? value.length === 3 && putThree(value[0], value[1], value[2])
    : isObject(value) && value.w === undefined && putThree(value.x, value.y, value.z);
  if (!isPut) vectorParts(value, name + field, 3).forEach(putRaw);
}

/** @type {(value: unknown, name: string, field?: string) => void} */
export function putQuat(value, name, field = "") {
  const isPut = isIndexed(value)
    ? value.length === 4 && putFour(value[0], value[1], value[2], value[3])
    : isObject(value) && putFour(value.x, value.y, value.z, value.w);
  if (!isPut) vectorParts(value, name + field, 4).forEach(putRaw);
}

/**
 * A list of items of `width` numbers each, given flat or nested, as one typed array.
 *
 * @type {(value: unknown, name: string, type: NumberArrayClass, width: number) => void}
 */
export function putNumbers(value, name, type, width) {
  const flat = value instanceof type ? value.slice() : type.from(checkedNumbers(itemsOf(value, name), name, type, width));
  if (flat.length % width !== 0) throw refused(`${name}.length`, flat.length, `a multiple of ${String(width)}`);
  putValue(flat);
}

/** @type {(value: unknown, name: string) => void} */
export function putBytes(value, name) {
  if (value instanceof ArrayBuffer) putValue(new Uint8Array(value.slice(0)));
  else if (value instanceof Uint8Array) putValue(new Uint8Array(value));
  else throw refused(name, value, "a Uint8Array or an ArrayBuffer");
}

/** @type {(value: unknown, name: string) => void} Each file's name, then its bytes. */
export function putFiles(value, name) {
  if (!isRecord(value)) throw refused(name, value, "a plain object");
  for (const [file, content] of Object.entries(value)) {
    putValue(file);
    putBytes(content, `${name}["${file}"]`);
  }
  putNone();
}

/** @param {unknown} target The array that a list of floats goes into. */
export function putTarget(target) {
  if (target === undefined) putNone();
  else if (target instanceof Float32Array) putValue(target);
  else throw refused("target", target, "a Float32Array");
}

/** @type {(value: unknown, name: string, takeCandidate: () => unknown) => void} */
export function putFilter(value, name, takeCandidate) {
  if (value === undefined) {
    putNone();
    return;
  }
  const { mask = ~0, kinds, sensors = false, exclude, predicate } = knownFields(value, name, FILTER_FIELDS);
  putBits(mask, name, ".mask");
  putRaw(kinds === undefined ? 2 ** BODY_KINDS.length - 1 : kindBits(kinds, `${name}.kinds`));
  putBoolean(sensors, name, ".sensors");
  if (exclude === undefined) putNone();
  else putIds(exclude, name, ".exclude");
  if (predicate === undefined) putNone();
  else putPredicate(predicate, `${name}.predicate`, takeCandidate);
}

/** @type {(value: unknown, name: string, known: readonly string[]) => Fields} */
export function knownFields(value, name, known) {
  if (!isRecord(value)) throw refused(name, value, "a plain object");
  let isEmpty = true;
  for (const key in value) {
    isEmpty = false;
    if (!known.includes(key) && value[key] !== undefined) throw unknownField(name, key, known);
  }
  if (isEmpty && !isPlain(value) && !hasAny(value, known)) throw refused(name, value, "plain data");
  return value;
}

/** @type {(value: object) => boolean} A promise or a view has no fields, and must not pass for all defaults. */
export function isPlain(value) {
  const prototype = /** @type {unknown} */ (Object.getPrototypeOf(value));
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** @type {(value: unknown) => value is Fields} */
export function isRecord(value) {
  return isObject(value) && !(Symbol.iterator in value);
}

/** @type {(value: unknown) => value is Fields} */
export function isObject(value) {
  return typeof value === "object" && value !== null;
}

/** @type {(value: unknown) => value is { [index: number]: unknown, length: number }} */
export function isIndexed(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @type {(value: unknown) => value is number} JavaScript's bit operators give signed numbers. */
export function isBits(value) {
  return typeof value === "number" && (value === (value | 0) || value === value >>> 0);
}

/** @type {(value: unknown) => unknown[] | undefined} The items of a list, or the parts of `{ x, y, z }`. */
export function partsOf(value) {
  if (!isObject(value)) return undefined;
  if (Symbol.iterator in value) return [.../** @type {Iterable<unknown>} */ (value)];
  if (typeof value.x !== "number") return undefined;
  const parts = [value.x, value.y, value.z, value.w];
  return parts.slice(0, parts.findLastIndex((part) => part !== undefined) + 1);
}

/** @type {(value: unknown) => value is number} */
function isFiniteNumber(value) {
  return Number.isFinite(value);
}

/** @type {(x: unknown, y: unknown, z: unknown) => boolean} */
function putThree(x, y, z) {
  if (!isFiniteNumber(x) || !isFiniteNumber(y) || !isFiniteNumber(z)) return false;
  putRaw(x);
  putRaw(y);
  putRaw(z);
  return true;
}

/** @type {(x: unknown, y: unknown, z: unknown, w: unknown) => boolean} */
function putFour(x, y, z, w) {
  if (!isFiniteNumber(w) || !putThree(x, y, z)) return false;
  putRaw(w);
  return true;
}

/** @type {(predicate: unknown, name: string, takeCandidate: () => unknown) => void} */
function putPredicate(predicate, name, takeCandidate) {
  if (typeof predicate !== "function") throw refused(name, predicate, "a function");
  putValue(() => Boolean(Reflect.apply(predicate, undefined, [takeCandidate()])));
}

/** @type {(value: unknown, name: string, length: number) => number[]} */
function vectorParts(value, name, length) {
  const parts = partsOf(value);
  if (parts?.length === length && parts.every(isFiniteNumber)) return parts;
  const fields = ["x", "y", "z", "w"].slice(0, length).join(", ");
  throw refused(name, parts ?? value, `${String(length)} finite numbers, in an array or as { ${fields} }`);
}

/** @type {(value: unknown, name: string) => unknown[]} */
function itemsOf(value, name) {
  if (!isObject(value) || !(Symbol.iterator in value)) throw refused(name, value, "an array or a typed array");
  return [.../** @type {Iterable<unknown>} */ (value)];
}

/** @type {(value: unknown, name: string, least: number, most: number) => number} */
function wholeNumber(value, name, least, most) {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw refused(name, value, `a whole number from ${String(least)} to ${String(most)}`);
}

/** @type {(items: unknown[], name: string, type: NumberArrayClass, width: number) => number[]} */
function checkedNumbers(items, name, type, width) {
  const flat = items.flatMap((item, index) =>
    width > 1 && typeof item !== "number" ? vectorParts(item, `${name}[${String(index)}]`, width) : [item],
  );
  // A typed array would silently turn text into NaN and wrap a negative index around.
  return flat.map((item) => {
    if (type === Uint32Array) return wholeNumber(item, name, 0, 2 ** 32 - 1);
    if (!isFiniteNumber(item)) throw refused(name, item, "a finite number");
    return item;
  });
}

/** @type {(kinds: unknown, name: string) => number} */
function kindBits(kinds, name) {
  let bits = 0;
  for (const kind of itemsOf(kinds, name)) {
    const place = BODY_KINDS.indexOf(/** @type {string} */ (kind));
    if (place < 0) throw refused(name, kinds, `a list of ${BODY_KINDS.join(", ")}`);
    bits |= 1 << place;
  }
  return bits;
}

/** @type {(value: object, keys: readonly string[]) => boolean} */
function hasAny(value, keys) {
  return keys.some((key) => key in value);
}

/** @type {(name: string, key: string, known: readonly string[]) => PhysicsError} */
function unknownField(name, key, known) {
  const expected = known.map((field) => `\`${field}\``).join(", ");
  return new PhysicsError("invalid_argument", `\`${name}.${key}\`: unknown field \`${key}\`, expected one of ${expected}`);
}
