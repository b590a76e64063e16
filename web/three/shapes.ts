// Shapes from what three.js draws. Each function takes the class `Shape` of the entry in use.

import { type BufferGeometry, type InstancedMesh, Matrix4, Mesh, type Object3D, Vector3 } from "three";

import { poseOf } from "./poses.js";

/** A geometry as it is, or all the meshes of an object and its descendants, in the frame of `poseOf`. */
export type Source = BufferGeometry | Object3D;

export interface Triangles {
  /** Three numbers for each, in metres. */
  vertices: Float32Array;
  /** Three indices for each, anticlockwise from the side that is drawn. */
  triangles: Uint32Array;
}

/** The exact surface, for a level. */
export function triangleMeshOf<Shape>(
  shapes: { triangleMesh: (vertices: Float32Array, triangles: Uint32Array) => Shape },
  source: Source,
): Shape {
  const { vertices, triangles } = trianglesOf(source);
  return shapes.triangleMesh(vertices, triangles);
}

/** One convex piece around it, for a body that moves. */
export function convexHullOf<Shape>(shapes: { convexHull: (points: Float32Array) => Shape }, source: Source): Shape {
  return shapes.convexHull(trianglesOf(source).vertices);
}

/** Several convex pieces, for a body that moves and has hollows. */
export function convexDecompositionOf<Shape, Settings>(
  shapes: { convexDecomposition: (vertices: Float32Array, triangles: Uint32Array, settings?: Settings) => Shape },
  source: Source,
  settings?: Settings,
): Shape {
  const { vertices, triangles } = trianglesOf(source);
  return shapes.convexDecomposition(vertices, triangles, settings);
}

/** The triangles as they are drawn now, with instances, morphs and skins. Hidden meshes count too. */
export function trianglesOf(source: Source): Triangles {
  const root = "isObject3D" in source ? source : new Mesh(source);
  const { position, rotation } = poseOf(root);
  const toFrame = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
  root.updateMatrixWorld(true);
  const [vertices, triangles]: [number[], number[]] = [[], []];
  root.traverse((object) => {
    if ("isBatchedMesh" in object) throw new TypeError("a BatchedMesh makes no shape: give its geometries one by one");
    if (!("isMesh" in object)) return;
    for (const matrix of copiesOf(object as Mesh)) append(object as Mesh, matrix.premultiply(toFrame), vertices, triangles);
  });
  if (triangles.length === 0) throw new TypeError(`${source.name || source.type} has no triangles to make a shape of`);
  return { vertices: Float32Array.from(vertices), triangles: Uint32Array.from(triangles) };
}

/** The world matrix of each time that it is drawn. */
function copiesOf(mesh: Mesh): Matrix4[] {
  if (!("isInstancedMesh" in mesh)) return [mesh.matrixWorld.clone()];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  const instance = (_: unknown, index: number): Matrix4 => new Matrix4().fromArray(instanceMatrix.array, 16 * index);
  return Array.from({ length: count }, instance).map((matrix) => matrix.premultiply(mesh.matrixWorld));
}

function append(mesh: Mesh, matrix: Matrix4, vertices: number[], triangles: number[]): void {
  const { attributes, index, drawRange } = mesh.geometry;
  const end = Math.min((index ?? attributes.position)?.count ?? 0, drawRange.start + drawRange.count);
  // Mirroring turns a triangle inside out.
  const corners = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const [numbers, point] = [new Map<number, number>(), new Vector3()];
  for (let first = drawRange.start; first + 2 < end; first += 3) {
    for (const corner of corners) {
      const vertex = index ? index.getX(first + corner) : first + corner;
      let number = numbers.get(vertex);
      if (number === undefined) {
        number = vertices.length / 3;
        numbers.set(vertex, number);
        vertices.push(...mesh.getVertexPosition(vertex, point).applyMatrix4(matrix));
      }
      triangles.push(number);
    }
  }
}
