// Soft bodies: their faces, and the edges of ropes.

import { type SoftBody, SoftMesh } from "anyphys";
import * as three from "three";

import type { Run } from "../simulation/run.ts";
import type { Layer, Moment } from "./layer.ts";
import { Marks } from "./marks.ts";
import { createSoftSurface } from "./surface.ts";

interface Skin {
  body: SoftBody;
  mesh: three.Mesh;
  positions: three.BufferAttribute;
  looks: three.BufferAttribute;
  ropeEdges: Uint32Array;
  thickness: number;
}

export class SoftBodies implements Layer {
  readonly object = new three.Group();
  private readonly skins: Skin[];
  private readonly ropes: Marks;
  private readonly surface: three.Material;
  private readonly threads = new three.MeshBasicMaterial({ color: "black", wireframe: true, transparent: true, opacity: 0.12 });

  constructor(
    private readonly run: Run,
    color: string,
  ) {
    this.ropes = new Marks("bar", color);
    this.surface = createSoftSurface(color);
    // Behind its threads, which would else flicker.
    Object.assign(this.surface, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
    this.skins = run.world.softBodies().map((body) => {
      const rest = body.mesh();
      const positions = new three.BufferAttribute(body.vertexPositions(), 3);
      const looks = new three.BufferAttribute(new Float32Array(2 * positions.count), 2);
      const geometry = new three.BufferGeometry().setAttribute("position", positions).setAttribute("look", looks);
      geometry.setIndex(new three.BufferAttribute(SoftMesh.triangles(rest), 1));
      const [mesh, net] = [new three.Mesh(geometry, this.surface), new three.Mesh(geometry, this.threads)];
      mesh.castShadow = true;
      mesh.frustumCulled = net.frustumCulled = false;
      mesh.visible = body.isEnabled();
      this.object.add(mesh.add(net));
      return { body, mesh, positions, looks, ropeEdges: SoftMesh.ropeEdges(rest), thickness: body.material().thickness };
    });
    this.object.add(this.ropes.object);
  }

  update({ blend }: Moment): void {
    this.ropes.clear();
    const [from, to] = [new three.Vector3(), new three.Vector3()];
    for (const [index, { body, mesh, positions, looks, ropeEdges, thickness }] of this.skins.entries()) {
      const [before, after] = [this.run.previousFrame.vertices[index], this.run.frame.vertices[index]];
      if (!before || !after || !mesh.visible) continue;
      const asleep = Number(body.isSleeping());
      for (let vertex = 0; vertex < positions.count; vertex++) {
        from.fromArray(before, 3 * vertex).lerp(to.fromArray(after, 3 * vertex), blend);
        positions.setXYZ(vertex, from.x, from.y, from.z);
        looks.setY(vertex, asleep);
      }
      positions.needsUpdate = looks.needsUpdate = true;
      mesh.geometry.computeVertexNormals();
      for (const [end, vertex] of ropeEdges.entries()) {
        (end % 2 === 0 ? from : to).fromBufferAttribute(positions, vertex);
        if (end % 2 === 1) this.ropes.between(from, to, thickness / 2);
      }
    }
  }

  dispose(): void {
    for (const { mesh } of this.skins) mesh.geometry.dispose();
    for (const owned of [this.ropes, this.surface, this.threads]) owned.dispose();
  }
}
