// Everything rigid, as one instanced mesh for each form.

import { Color, Group, InstancedBufferAttribute, InstancedMesh, Matrix4 } from "three";

import type { Run } from "../simulation/run.ts";
import type { Layer, Moment } from "./layer.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import { GLASS, PATTERNS, SOLID } from "./surface.ts";

interface Batch {
  mesh: InstancedMesh;
  looks: InstancedBufferAttribute;
  pieces: [Piece, ...Piece[]];
}

const COLORS = { fixed: "#b9bfca", kinematic: "#6d7686", sensor: "#e8c547", wheel: "#3b414d" };
const GROUND = "#e9ebef";

export class Bodies implements Layer {
  readonly object = new Group();
  private readonly batches: Batch[] = [];

  constructor(run: Run, color: string) {
    const groups = new Map<string, Batch["pieces"]>();
    for (const piece of piecesOf(run.world, run.census)) {
      const key = `${piece.role} ${piece.key}`;
      if (!groups.get(key)?.push(piece)) groups.set(key, [piece]);
    }
    for (const pieces of groups.values()) {
      const looks = new InstancedBufferAttribute(new Float32Array(2 * pieces.length), 2);
      const mesh = new InstancedMesh(pieces[0].create().setAttribute("look", looks), SOLID, pieces.length);
      for (const [index, piece] of pieces.entries()) mesh.setColorAt(index, colorOf(piece, color));
      mesh.receiveShadow = true;
      mesh.frustumCulled = false;
      this.object.add(mesh);
      this.batches.push({ mesh, looks, pieces });
    }
  }

  update({ matrices, showsContacts }: Moment): void {
    const matrix = new Matrix4();
    for (const { mesh, looks, pieces } of this.batches) {
      const { role } = pieces[0];
      const isGlass = role === "sensor" || (showsContacts && role === "dynamic");
      mesh.material = isGlass ? GLASS : SOLID;
      mesh.castShadow = !isGlass && pieces[0].pattern !== PATTERNS.grid;
      for (const [index, piece] of pieces.entries()) {
        const pose = matrices[piece.mover];
        if (pose) mesh.setMatrixAt(index, matrix.multiplyMatrices(pose, piece.matrix));
        // Quarters are there to show spin.
        const pattern = role === "fixed" && piece.pattern === PATTERNS.quarters ? PATTERNS.plain : piece.pattern;
        looks.setXY(index, pattern, Number(piece.member?.asleep ?? false));
      }
      mesh.instanceMatrix.needsUpdate = looks.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const { mesh } of this.batches) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
  }
}

function colorOf({ role, mover, pattern }: Piece, engineColor: string): Color {
  if (pattern === PATTERNS.grid) return new Color(GROUND);
  if (role === "character") return new Color(engineColor);
  if (role !== "dynamic") return new Color(COLORS[role]);
  // Steps of the golden ratio give neighbours different tints.
  return new Color(engineColor).lerp(new Color("white"), 0.02 + 0.26 * ((mover * 0.618) % 1) ** 2);
}
