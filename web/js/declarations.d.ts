// The part of the API's declarations that is written by hand.

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** x and y. */
export type Vec2 = readonly [x: number, y: number];
/** A point or a direction. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** A rotation, as a unit quaternion. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** A list whose length the compiler does not know. A literal of the wrong length is not one. */
export type Numbers = (readonly number[] & { readonly 0?: never }) | Float32Array | Float64Array;
/** What is taken for a `Vec2`. */
export type Vec2Like = Vec2 | Numbers | { readonly x: number; readonly y: number };
/** What is taken for a `Vec3`, such as a `Vector3` of three.js. */
export type Vec3Like = Vec3 | Numbers | { readonly x: number; readonly y: number; readonly z: number };
/** What is taken for a `Quat`, such as a `Quaternion` of three.js. */
export type QuatLike = Quat | Numbers | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** What a `Vec3` can be written into. */
export type Vec3Target = number[] | Float32Array | Float64Array | { x: number; y: number; z: number };
/** What a `Quat` can be written into. */
export type QuatTarget = number[] | Float32Array | Float64Array | { x: number; y: number; z: number; w: number };
/** What a `Pose` can be written into. */
export interface PoseTarget {
  readonly position: Vec3Target;
  readonly rotation: QuatTarget;
}

/** A 3 by 3 matrix, column after column. */
export type Mat3 = readonly number[];
/** A 4 by 4 matrix, column after column. */
export type Mat4 = readonly number[];

/** A `Float64Array` that holds ids of one kind. */
export type IdArray<Id extends number> = Iterable<Id> & Readonly<Record<number, Id>> & Float64Array;

/** Why a call was refused. */
export type ErrorCode =
  | "invalid_argument"
  | "invalid_id"
  | "not_allowed"
  | "limit_reached"
  | "unsupported"
  | "missing_capabilities"
  | "engine_not_built"
  | "engine_failed"
  | "bad_data"
  /** The object was freed. */
  | "freed"
  /** `init` has not finished. */
  | "not_initialized"
  /** The module trapped, as when it runs out of memory. Every later call throws this too. */
  | "crashed";

/** What every call throws. Unless the code is `crashed`, the call changed nothing. */
export class PhysicsError extends Error {
  private constructor();
  readonly code: ErrorCode;
}

/** An object in wasm memory. One that is not freed is released some time after its last use. */
export abstract class Resource {
  private readonly handle: number;
  /** Releases its memory. Calling it again does nothing; any other call then throws. */
  free(): void;
  /** The same as `free`, for `using`. */
  [Symbol.dispose](): void;
  /** For `JSON.stringify`: a snapshot's data, which `Snapshot.fromJson` takes. Any other object throws. */
  toJSON(): unknown;
}
