// Descriptors and other data that a game does not pass every frame cross as JSON. A shape in it is
// `{"shared": index}`, and the handles follow the text.

import { isBits, isObject, isPlain, isRecord, partsOf } from "./arguments.js";
import { PhysicsError, refused } from "./errors.js";
import { Resource, handleOf, takeResource } from "./objects.js";
import { takeList } from "./results.js";
import { putNone, putRaw, putValue, takeValue } from "./wire.js";

/** @typedef {import("./objects.js").ResourceClass} ShapeClass */

/** Deeper than any descriptor, so only a value that holds itself gets there. */
const MAX_DEPTH = 64;

/** @type {(value: unknown, name: string, shapeClass: ShapeClass) => void} */
export function putJson(value, name, shapeClass) {
  /** @type {number[]} */
  const handles = [];
  const share = (/** @type {Resource} */ shape, /** @type {string} */ place) =>
    handles.push(handleOf(shape, shapeClass, "Shape", place)) - 1;
  try {
    putValue(JSON.stringify(plainCopy(value, [name], share)));
  } catch (error) {
    // Made anew, since the frames of a deep descriptor crowd the caller's out of its stack.
    throw error instanceof PhysicsError ? new PhysicsError(error.code, error.message) : error;
  }
  putValue(name);
  handles.forEach(putRaw);
  putNone();
}

/** @type {typeof putJson} For a struct. Serde would also take an array, as the fields in their order. */
export function putRecord(value, name, shapeClass) {
  if (!isRecord(value) || typeof value.x === "number") throw refused(name, value, "a plain object, and no vector");
  putJson(value, name, shapeClass);
}

/** @type {typeof putJson} A collider's descriptor, or just its shape. */
export function putCollider(value, name, shapeClass) {
  putRecord(value instanceof Resource ? { shape: value } : value, name, shapeClass);
}

/** @type {(shapeClass: ShapeClass) => unknown} */
export function takeJson(shapeClass) {
  const text = /** @type {string} */ (takeValue());
  const shapes = takeList(() => takeResource(shapeClass));
  if (shapes.length === 0) return JSON.parse(text);
  return JSON.parse(text, (_, /** @type {{ shared?: number } | null} */ value) =>
    typeof value?.shared === "number" ? shapes[value.shared] : value,
  );
}

/**
 * A copy that JSON can hold. Whatever JSON would drop or turn into `null` is refused.
 *
 * @type {(value: unknown, path: (string | number)[], share: (shape: Resource, place: string) => number) => unknown}
 */
function plainCopy(value, path, share) {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (isBits(value) && (path.at(-1) === "mask" || path.at(-1) === "category")) return value >>> 0;
  if (Number.isFinite(value)) return value;
  if (value instanceof Resource) return { shared: share(value, describePath(path)) };
  if (!isObject(value)) {
    throw refused(describePath(path), value, typeof value === "number" ? "a finite number" : "plain data");
  }
  if (path.length > MAX_DEPTH) throw refused(String(path[0]), value, "free of cycles");

  /** @type {(item: unknown, key: string | number) => unknown} */
  const child = (item, key) => {
    path.push(key);
    const copy = plainCopy(item, path, share);
    path.pop();
    return copy;
  };
  const parts = partsOf(value);
  if (parts) return parts.map(child);
  const fields = Object.entries(value);
  if (fields.length === 0 && !isPlain(value)) {
    throw refused(describePath(path), value, "plain data, or a Shape from this entry of the package");
  }
  return Object.fromEntries(fields.filter(([, item]) => item !== undefined).map(([key, item]) => [key, child(item, key)]));
}

/** @param {(string | number)[]} path */
function describePath(path) {
  return path.map((key) => (typeof key === "number" ? `[${String(key)}]` : `.${key}`)).join("").slice(1);
}
