// What the generated classes stand on. The build appends them to this file.
//
// Arguments are checked and copied here, before wasm runs, so that a getter or an iterator that
// throws never unwinds through Rust. `src/call.rs` reads what these functions make.

/** @typedef {(index: number, values: unknown[]) => unknown} Invoke */
/** @typedef {{ prototype: Resource, name: string }} ResourceClass */
/** @typedef {Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor} NumberArrayClass */

const HANDLE = Symbol("handle");
const OWNER = Symbol("owner");
const ID = Symbol("id");
// Where the language lacks the symbol, compilers that provide `using` fall back on this one.
const DISPOSE = /** @type {{ dispose?: symbol }} */ (Symbol).dispose ?? Symbol.for("Symbol.dispose");
const FREED = -1;
/** Deeper than any descriptor, so only a value that holds itself gets there. */
const MAX_DEPTH = 64;

/** @type {{ invoke: Invoke, release: (handle: number) => void } | undefined} */
let wasm;
/** @type {string | undefined} */
let crash;
/** @type {unknown[]} What a predicate of the present call threw. */
let thrown = [];
/** @type {Map<string, ResourceClass>} */
const classes = new Map();
/** @type {FinalizationRegistry<number>} */
const collector = new FinalizationRegistry(release);

export class PhysicsError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "PhysicsError";
    this.code = code;
  }
}

/** An object that lives in wasm memory. */
export class Resource {
  [HANDLE] = FREED;

  free() {
    const handle = this[HANDLE];
    if (handle === FREED) return;
    this[HANDLE] = FREED;
    collector.unregister(this);
    release(handle);
  }

  [DISPOSE]() {
    this.free();
  }
}

/** An object inside a world. It holds no memory, and its id is checked on every call. */
export class View {
  /** @type {Resource} */
  [OWNER];
  /** @type {number} */
  [ID];

  /**
   * @param {Resource} world
   * @param {number} id
   */
  constructor(world, id) {
    this[OWNER] = world;
    this[ID] = id;
  }
}

// Called from Rust.

/**
 * @param {Invoke} invoke
 * @param {(handle: number) => void} release
 */
export function connect(invoke, release) {
  wasm = { invoke, release };
}

/** @param {string} message */
export function reportPanic(message) {
  crash = message;
}

/** @param {string} message */
export function warn(message) {
  console.warn(`anyphys: ${message}`);
}

/**
 * @param {string} code
 * @param {string} message
 */
export function createError(code, message) {
  return new PhysicsError(code, message);
}

/**
 * @param {string} className
 * @param {number} handle
 */
export function wrap(className, handle) {
  const { prototype } = /** @type {ResourceClass} */ (classes.get(className));
  const resource = /** @type {Resource} */ (Reflect.construct(Resource, []));
  Object.setPrototypeOf(resource, prototype);
  resource[HANDLE] = handle;
  collector.register(resource, handle, resource);
  return resource;
}

/**
 * @param {string} text
 * @param {Resource[] | undefined} shapes What each `{"shared": index}` in the text stands for.
 * @returns {unknown}
 */
export function parse(text, shapes) {
  if (!shapes) return JSON.parse(text);
  return JSON.parse(text, (_, /** @type {{ shared?: number } | null} */ value) =>
    typeof value?.shared === "number" ? shapes[value.shared] : value,
  );
}

// Called from the generated classes.

/** @param {Record<string, ResourceClass>} byName The keys outlast a minifier; class names do not. */
export function register(byName) {
  for (const [name, type] of Object.entries(byName)) classes.set(name, type);
}

/**
 * @param {number} index
 * @param {unknown[]} values
 */
export function call(index, values) {
  if (!wasm) throw new PhysicsError("not_initialized", "await init() before any other call");
  if (crash !== undefined) throw crashed();
  const outer = thrown;
  thrown = [];
  try {
    const result = invoke(wasm.invoke, index, values);
    if (thrown.length > 0) throw thrown[0];
    return result;
  } finally {
    thrown = outer;
  }
}

/**
 * @param {Invoke} entry
 * @param {number} index
 * @param {unknown[]} values
 */
function invoke(entry, index, values) {
  try {
    return entry(index, values);
  } catch (error) {
    if (error instanceof PhysicsError) throw error;
    // A trap runs no destructors, so nothing in the module can be trusted afterwards.
    crash ??= String(error);
    throw Object.assign(crashed(), { cause: error });
  }
}

/** @param {View} view */
export function worldOf(view) {
  return handle(view[OWNER], "this", "World");
}

/** @param {View} view */
export function idOf(view) {
  return view[ID];
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string} className
 */
export function handle(value, name, className) {
  if (!(value instanceof Resource) || !Object.prototype.isPrototypeOf.call(classes.get(className)?.prototype, value)) {
    throw refused(name, value, `a ${className} from this entry of the package`);
  }
  if (value[HANDLE] === FREED) throw new PhysicsError("freed", `this ${className} was freed`);
  return value[HANDLE];
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function number(value, name) {
  if (typeof value !== "number" || !Number.isFinite(value)) throw refused(name, value, "a finite number");
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} least
 * @param {number} most
 */
export function integer(value, name, least, most) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw refused(name, value, `a whole number from ${String(least)} to ${String(most)}`);
  }
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function id(value, name) {
  if (!Number.isSafeInteger(value) || Number(value) < 0) throw refused(name, value, "an id");
  return Number(value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {"boolean" | "string"} type
 */
export function primitive(value, name, type) {
  if (typeof value !== type) throw refused(name, value, `a ${type}`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} length
 */
export function vector(value, name, length) {
  const parts = isIterable(value) ? [...value] : [];
  if (parts.length !== length || !parts.every(Number.isFinite)) {
    throw refused(name, value, `an array of ${String(length)} finite numbers`);
  }
  return parts;
}

/**
 * A list of items of `width` numbers each, given flat or nested, as one typed array.
 *
 * @param {unknown} value
 * @param {string} name
 * @param {NumberArrayClass} Type
 * @param {number} width
 */
export function numbers(value, name, Type, width) {
  if (!isIterable(value)) throw refused(name, value, "an array or a typed array");
  const flat = value instanceof Type ? value.slice() : Type.from(checkedNumbers(value, name, Type, width));
  if (flat.length % width !== 0) throw refused(`${name}.length`, flat.length, `a multiple of ${String(width)}`);
  return flat;
}

/**
 * @param {Iterable<unknown>} items
 * @param {string} name
 * @param {NumberArrayClass} Type
 * @param {number} width
 * @returns {number[]}
 */
function checkedNumbers(items, name, Type, width) {
  const flat = [...items].flatMap((item, index) =>
    width > 1 && typeof item !== "number" ? vector(item, `${name}[${String(index)}]`, width) : [item],
  );
  // A typed array would silently turn text into NaN and wrap a negative index around.
  return flat.map((item) => (Type === Uint32Array ? integer(item, name, 0, 2 ** 32 - 1) : number(item, name)));
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function bytes(value, name) {
  if (value instanceof ArrayBuffer) return new Uint8Array(value.slice(0));
  if (!(value instanceof Uint8Array)) throw refused(name, value, "a Uint8Array or an ArrayBuffer");
  return new Uint8Array(value);
}

/**
 * Each file's name, then its bytes.
 *
 * @param {unknown} value
 * @param {string} name
 */
export function files(value, name) {
  if (typeof value !== "object" || value === null || isIterable(value)) throw refused(name, value, "a plain object");
  return Object.entries(value).flatMap(([file, content]) => [file, bytes(content, `${name}["${file}"]`)]);
}

/**
 * As `json`, for a struct. Serde would also take an array, as the fields in their order.
 *
 * @param {unknown} value
 * @param {string} name
 */
export function record(value, name) {
  if (typeof value !== "object" || value === null || isIterable(value)) throw refused(name, value, "a plain object");
  return json(value, name);
}

/**
 * A descriptor as JSON, with the handles of the shapes in it.
 *
 * @param {unknown} value
 * @param {string} name
 */
export function json(value, name) {
  /** @type {number[]} */
  const shapes = [];
  const text = JSON.stringify(plain(value, [name], shapes));
  return [text, name, ...shapes];
}

/**
 * A query's filter as JSON, and its predicate. What that throws waits until wasm has returned.
 *
 * @param {unknown} value
 * @param {string} name
 */
export function queryFilter(value, name) {
  if (value === undefined) return null;
  if (typeof value !== "object" || value === null || !("predicate" in value)) return [record(value, name), null];
  const { predicate, ...rest } = value;
  if (predicate === undefined) return [json(rest, name), null];
  if (typeof predicate !== "function") throw refused(`${name}.predicate`, predicate, "a function");
  const guarded = (/** @type {unknown} */ candidate) => {
    try {
      return thrown.length === 0 && Boolean(Reflect.apply(predicate, undefined, [candidate]));
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  return [json(rest, name), guarded];
}

/**
 * A copy that JSON can hold. Whatever JSON would drop or turn into `null` is refused.
 *
 * @param {unknown} value
 * @param {(string | number)[]} path
 * @param {number[]} shapes
 * @returns {unknown}
 */
function plain(value, path, shapes) {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (Number.isFinite(value)) return value;
  if (typeof value !== "object") {
    throw refused(describePath(path), value, typeof value === "number" ? "a finite number" : "plain data");
  }
  if (value instanceof Resource) return { shared: shapes.push(handle(value, describePath(path), "Shape")) - 1 };
  if (path.length > MAX_DEPTH) throw refused(String(path[0]), value, "free of cycles");

  /** @type {(item: unknown, key: string | number) => unknown} */
  const child = (item, key) => {
    path.push(key);
    const copy = plain(item, path, shapes);
    path.pop();
    return copy;
  };
  if (isIterable(value)) return [...value].map(child);
  // A promise, a view or another entry's shape has no fields, and must not pass for all defaults.
  const prototype = /** @type {unknown} */ (Object.getPrototypeOf(value));
  const fields = Object.entries(value);
  if (fields.length === 0 && prototype !== null && Object.getPrototypeOf(prototype) !== null) {
    throw refused(describePath(path), value, "plain data, or a Shape from this entry of the package");
  }
  return Object.fromEntries(fields.filter(([, item]) => item !== undefined).map(([key, item]) => [key, child(item, key)]));
}

/** @param {number} handle */
function release(handle) {
  if (crash === undefined) wasm?.release(handle);
}

function crashed() {
  return new PhysicsError("crashed", `the physics module crashed and must be loaded anew: ${String(crash)}`);
}

/**
 * @param {unknown} value
 * @returns {value is Iterable<unknown>}
 */
function isIterable(value) {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** @param {(string | number)[]} path */
function describePath(path) {
  return path.map((key) => (typeof key === "number" ? `[${String(key)}]` : `.${key}`)).join("").slice(1);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${String(value)}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value) && value.length <= 4 && value.every((item) => typeof item !== "object")) {
    return `[${value.map(describe).join(", ")}]`;
  }
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} allowed
 */
function refused(name, value, allowed) {
  return new PhysicsError("invalid_argument", `\`${name}\` is ${describe(value)}, but must be ${allowed}`);
}
