const assert = require("node:assert/strict");
const { test } = require("node:test");
const ts = require("typescript");

const { OPTIONS, compare } = require("./types.cjs");

const TYPES = `
  export type BodyId = number & { readonly __id: "BodyId" };
  export type IdArray<Id extends number> = Iterable<Id> & Float64Array;
  export type Kind = "fixed" | "dynamic";
  export type Geometry = { sphere: number } | { box: readonly [number, number] };
  export interface Desc { kind?: Kind; mass?: number | null; shape: Shape; parts?: ReadonlyArray<Desc> }
  export interface Hit { body: BodyId; distance: number }
  export interface Options { scale?: number }
  export interface Unused { value: number }
  export type Event = ({ type: "hit" } & Hit) | { type: "slept"; body: BodyId };
  export abstract class Resource { private readonly handle: number; [Symbol.dispose](): void; }
  export class Shape extends Resource { private constructor(); static of(geometry: Geometry): Shape; }
  export class World extends Resource {
    constructor(threads?: number);
    create(desc: Desc, name: string | number): BodyId;
    step(): ReadonlyArray<Event>;
    cast(accepts: (hit: Hit) => boolean): Hit | null;
    kinds(): Readonly<Record<string, Kind>>;
    poses(): Float32Array;
    ids(): IdArray<BodyId>;
    hull(points: ReadonlyArray<number> | ReadonlyArray<readonly [number, number, number]>): void;
    clear(): void;
    tune(options?: Options): void;
  }
  export function engines(): Promise<number>;
`;

const disk = ts.createCompilerHost(OPTIONS);
const libraries = new Map();

function after(from, to) {
  assert.ok(TYPES.includes(from), from);
  const texts = { "/old.d.ts": TYPES, "/new.d.ts": TYPES.replace(from, to) };
  const getSourceFile = (name, version) => {
    if (name in texts) return ts.createSourceFile(name, texts[name], version);
    if (!libraries.has(name)) libraries.set(name, disk.getSourceFile(name, version));
    return libraries.get(name);
  };
  return compare("/old.d.ts", "/new.d.ts", { ...disk, getSourceFile });
}

test("additions pass", () => {
  for (const [from, to] of [
    ["clear(): void;", "clear(all?: boolean): number; other(): void;"],
    ["shape: Shape;", "shape?: Shape; ccd?: boolean;"],
    ["distance: number", "distance: number; triangle: number"],
    ['"dynamic"', '"dynamic" | "kinematic"'],
    ["{ sphere: number }", "{ cone: number } | { sphere: number }"],
    ['{ type: "slept";', '{ type: "woke"; body: BodyId } | { type: "slept";'],
    ["name: string | number", "label: string | number | null"],
    ["scale?: number", "scale?: number | string"],
    ["Hit | null", "Hit"],
    ["(hit: Hit)", "(hit: Hit, index: number)"],
  ]) {
    assert.deepEqual(after(from, to), [], to);
  }
});

test("each break is named", () => {
  for (const [from, to, expected] of [
    ["function engines", "function list", "engines is gone"],
    ["clear(): void;", "", "World.clear is gone"],
    ["static of", "static from", "Shape.of is gone"],
    ["constructor(threads", "private constructor(threads", "World can no longer be called"],
    ["threads?", "threads", "World(threads) is now required"],
    ["clear()", "clear(all: boolean)", "World.clear(all) is new and required"],
    [", name: string | number", "", "World.create(name) is gone"],
    ["name: string | number", "name: string", "World.create(name) no longer takes `number`"],
    ["kind?: Kind;", "", "Desc.kind is gone"],
    ["kind?", "kind", "Desc.kind is now required"],
    ["shape: Shape;", "shape: Shape; ccd: boolean;", "Desc.ccd is new and required"],
    ["shape: Shape", "shape: World", "Desc.shape no longer takes `Shape`"],
    ["number | null; shape", "number; shape", "Desc.mass no longer takes `null`"],
    ['"fixed" | ', '"still" | ', 'no longer takes `"fixed"`'],
    ["{ sphere: number }", "{ ball: number }", "Geometry no longer takes `{ sphere: number; }`"],
    ["[number, number]", "[number, number, number]", "Geometry.box no longer takes"],
    ["distance: number", "distance?: number", "Hit.distance may now be `undefined`"],
    ["distance: number", "readonly distance: number", "Hit.distance is now read-only"],
    ['"slept"; body: BodyId', '"slept"', "Event.body is gone"],
    ['"slept"', '"rested"', "Event is no longer ever"],
    ["number): BodyId", "number): number", "World.create() may now be `number`"],
    ["ReadonlyArray<Event>", "ReadonlyArray<Event> | null", "World.step() may now be `null`"],
    ["=> boolean", "=> number", "World.cast(accepts)() no longer takes `true`"],
    ["string, Kind>", "string, number>", "may now be `number`"],
    ["IdArray<BodyId>", "IdArray<number>", "may now be `IdArray<number>`"],
    ["points: ReadonlyArray<number> |", "points:", "World.hull(points)[] no longer takes `number`"],
    ["Float32Array", "Float64Array", "World.poses() may now be"],
    ["Promise<number>", "Promise<string>", "engines()[] may now be `string`"],
    ["scale?: number", "scale?: string", "scale no longer takes `number`"],
    ["value: number", "value: string", "Unused.value may now be `string`"],
  ]) {
    const found = after(from, to);
    assert.ok(found.some((line) => line.includes(expected)), `${expected}: ${JSON.stringify(found)}`);
  }
});

test("types that do not compile are an error", () => {
  assert.throws(() => after("shape: Shape", "shape: Missing"), /Cannot find name 'Missing'/);
});
