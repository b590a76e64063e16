// What the generated classes extend.

import { PhysicsError, refused } from "./errors.js";
import { putRaw, releaseHandle, takeNumber } from "./wire.js";

/** @typedef {new () => Resource} ResourceClass */

const HANDLE = Symbol("handle");
const OWNER = Symbol("owner");
const ID = Symbol("id");
// Where the language lacks the symbol, compilers that provide `using` fall back on this one.
const DISPOSE = /** @type {{ dispose?: symbol }} */ (Symbol).dispose ?? Symbol.for("Symbol.dispose");
const FREED = -1;

/** @type {FinalizationRegistry<number>} */
const collector = new FinalizationRegistry(releaseHandle);
/** @type {{ type: ResourceClass, handle: number } | undefined} A result that waits for its class's constructor. */
let unborn;

/** An object that lives in wasm memory. */
export class Resource {
  [HANDLE] = FREED;

  constructor() {
    if (unborn?.type !== new.target) return;
    adoptHandle(this, unborn.handle);
    unborn = undefined;
  }

  free() {
    const handle = this[HANDLE];
    if (handle === FREED) return;
    this[HANDLE] = FREED;
    collector.unregister(this);
    releaseHandle(handle);
  }

  [DISPOSE]() {
    this.free();
  }

  /** @returns {unknown} */
  toJSON() {
    const { toJson } = /** @type {{ toJson?: () => string }} */ (this);
    if (!toJson) throw notData();
    return JSON.parse(toJson.call(this), exactNumber);
  }
}

/** An object inside a world. It holds no memory, and its id is checked on every call. */
export class View {
  /**
   * @param {Resource} world
   * @param {number} id
   */
  constructor(world, id) {
    this[OWNER] = world;
    this[ID] = id;
  }

  toJSON() {
    throw notData();
  }
}

/**
 * @param {Resource} resource
 * @param {number} handle
 */
export function adoptHandle(resource, handle) {
  resource[HANDLE] = handle;
  collector.register(resource, handle, resource);
}

/** @param {Resource} resource */
export function hasHandle(resource) {
  return resource[HANDLE] !== FREED;
}

/**
 * @param {unknown} value
 * @param {ResourceClass} type
 * @param {string} className It outlasts a minifier; the class's own name does not.
 * @param {string} name
 */
export function handleOf(value, type, className, name) {
  if (!(value instanceof type)) throw refused(name, value, `a ${className} from this entry of the package`);
  if (value[HANDLE] === FREED) throw freed(className);
  return value[HANDLE];
}

/** @param {View | undefined} view */
export function handleOfView(view) {
  if (view?.[OWNER] === undefined) throw refused("this", view, "an object of a World");
  const handle = view[OWNER][HANDLE];
  if (handle === FREED) throw freed("World");
  return handle;
}

/** @param {View} view */
export function idOfView(view) {
  return view[ID];
}

/** @param {View} view */
export function putView(view) {
  putRaw(handleOfView(view));
  putRaw(view[ID]);
}

/**
 * A static method that is called on a subclass makes one of those, as `Array.from` does.
 *
 * @param {ResourceClass} type
 * @param {unknown} [caller]
 */
export function takeResource(type, caller) {
  const isSubclass = typeof caller === "function" && caller.prototype instanceof type;
  const [outer, own] = [unborn, { type: isSubclass ? /** @type {ResourceClass} */ (caller) : type, handle: takeNumber() }];
  unborn = own;
  try {
    return new own.type();
  } finally {
    if (unborn === own) releaseHandle(own.handle);
    unborn = outer;
  }
}

/**
 * Keeps `JSON.stringify` from changing a number.
 *
 * @param {string} key
 * @param {unknown} value
 */
function exactNumber(key, value) {
  if (key === "userData" && !Number.isSafeInteger(value)) {
    throw new PhysicsError("not_allowed", "a number cannot hold user data from 2^53 on: store the text of toJson()");
  }
  // It would write 0. As a 32-bit float, this is read back as -0.
  return Object.is(value, -0) ? -Number.MIN_VALUE : value;
}

function notData() {
  return new PhysicsError("not_allowed", "this object lives in wasm memory and has no JSON form: store world.snapshot()");
}

/** @param {string} className */
function freed(className) {
  return new PhysicsError("freed", `this ${className} was freed`);
}
