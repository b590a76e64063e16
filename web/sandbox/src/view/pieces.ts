// A world's colliders, wheels and characters as pieces to draw.

import type { Pose, Shape, Vec3, World } from "anyphys";
import * as three from "three";

import type { Census, Member } from "../simulation/census.ts";
import { PATTERNS } from "./surface.ts";

/** Pieces with the same key share a geometry and a draw call. */
interface Form {
  key: string;
  create: () => three.BufferGeometry;
  pattern: number;
  /** From the geometry to the frame of what it moves with. */
  matrix: three.Matrix4;
}

export interface Piece extends Form {
  role: "fixed" | "kinematic" | "dynamic" | "sensor" | "wheel" | "character";
  /** Its place among a frame's poses. */
  mover: number;
  member?: Member;
}

/** How far a plane is drawn, in metres. */
const PLANE_SIZE = 2000;

export function piecesOf(world: World, census: Census): Piece[] {
  const pieces: Piece[] = [];
  for (const [index, collider] of world.colliders().entries()) {
    const member = census.byId.get(collider.body());
    if (!member || !world.body(member.id).isEnabled()) continue;
    const role = collider.isSensor() ? "sensor" : member.kind;
    for (const form of formsOf(collider.shape(), collider.pose(), String(index))) {
      pieces.push({ ...form, role, mover: member.index, member });
    }
  }
  let mover = census.members.length;
  for (const vehicle of world.vehicles()) {
    const { forward, up } = vehicle.desc();
    const axle = new three.Vector3(...up).cross(new three.Vector3(...forward));
    for (const { radius } of vehicle.wheels()) {
      const wheel = cylinder(0.4 * radius, radius);
      wheel.matrix.premultiply(along(axle));
      pieces.push({ ...wheel, role: "wheel", mover: mover++ });
    }
  }
  for (const character of world.characters()) {
    const { radius, height } = character.desc();
    const body = capsule(height / 2 - radius, radius);
    body.matrix.makeTranslation(0, height / 2, 0);
    pieces.push({ ...body, pattern: PATTERNS.plain, role: "character", mover: mover++ });
  }
  return pieces;
}

function along(direction: three.Vector3): three.Matrix4 {
  const rotation = new three.Quaternion().setFromUnitVectors(new three.Vector3(0, 1, 0), direction.normalize());
  return new three.Matrix4().makeRotationFromQuaternion(rotation);
}

/** Frees `shape`. */
function formsOf(shape: Shape, { position, rotation }: Pose, name: string): Form[] {
  const matrix = new three.Matrix4().makeRotationFromQuaternion(new three.Quaternion(...rotation)).setPosition(...position);
  const forms = localForms(shape, name);
  shape.free();
  for (const form of forms) form.matrix.premultiply(matrix);
  return forms;
}

function localForms(shape: Shape, name: string): Form[] {
  const geometry = shape.geometry();
  switch (geometry.type) {
    case "cuboid":
      return [form("cuboid", () => new three.BoxGeometry(2, 2, 2), PATTERNS.edges, geometry.halfExtents)];
    case "sphere": {
      const { radius } = geometry;
      return [form("sphere", () => new three.SphereGeometry(1, 24, 14), PATTERNS.quarters, [radius, radius, radius])];
    }
    case "capsule":
      return [capsule(geometry.halfHeight, geometry.radius)];
    case "cylinder":
      return [cylinder(geometry.halfHeight, geometry.radius)];
    case "cone": {
      const { radius, halfHeight } = geometry;
      return [form("cone", () => new three.ConeGeometry(1, 2, 24), PATTERNS.plain, [radius, halfHeight, radius])];
    }
    case "plane": {
      const create = (): three.BufferGeometry => new three.PlaneGeometry(PLANE_SIZE, PLANE_SIZE, 20, 20).rotateX(-Math.PI / 2);
      return [form("plane", create, PATTERNS.grid)];
    }
    case "convexHull":
    case "triangleMesh":
    case "heightField": {
      const { vertices, triangles } = geometry;
      // Copies of one hull are common, and small enough to be their own key.
      const key = geometry.type === "convexHull" ? vertices.join() : `mesh ${name}`;
      return [form(key, () => faceted(vertices, triangles), PATTERNS.plain)];
    }
    case "compound":
      return geometry.parts.flatMap((part) => formsOf(part.shape, part.pose, name));
  }
}

function form(key: string, create: Form["create"], pattern: number, scale: Vec3 = [1, 1, 1]): Form {
  return { key, create, pattern, matrix: new three.Matrix4().makeScale(...scale) };
}

function capsule(halfHeight: number, radius: number): Form {
  const create = (): three.BufferGeometry => new three.CapsuleGeometry(radius, 2 * halfHeight, 5, 14);
  return form(`capsule ${halfHeight} ${radius}`, create, PATTERNS.plain);
}

function cylinder(halfHeight: number, radius: number): Form {
  return form("cylinder", () => new three.CylinderGeometry(1, 1, 2, 28), PATTERNS.quarters, [radius, halfHeight, radius]);
}

function faceted(vertices: Float32Array, triangles: Uint32Array): three.BufferGeometry {
  const indexed = new three.BufferGeometry().setAttribute("position", new three.BufferAttribute(vertices, 3));
  const geometry = indexed.setIndex(new three.BufferAttribute(triangles, 1)).toNonIndexed();
  geometry.computeVertexNormals();
  return geometry;
}
