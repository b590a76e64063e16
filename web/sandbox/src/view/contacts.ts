// The contact inspector's drawing. Each kind of mark has its own form, and `index.html` has the key.

import type { Contact } from "anyphys";
import { Group, Vector3 } from "three";

import type { Frame } from "../simulation/census.ts";
import { DT, type Run } from "../simulation/run.ts";
import type { Layer, Moment } from "./layer.ts";
import { Marks } from "./marks.ts";

const DASHES = 3;

export class Contacts implements Layer {
  readonly object = new Group();
  /** Those that are drawn. */
  contacts: Contact[] = [];
  private readAt: Frame | null = null;
  private readonly marks = {
    arms: new Marks("bar", "#6d7686", 1),
    impulses: new Marks("spike", "#c2188b", 2),
    normals: new Marks("bar", "#14171f", 3),
    points: new Marks("dot", "#14171f", 4),
    rings: new Marks("dot", "#14171f", 5),
    watched: new Marks("dot", "#ffd60a", 6),
  };

  constructor(private readonly run: Run) {
    this.object.add(...Object.values(this.marks).map(({ object }) => object));
  }

  update({ showsContacts, matrices, scale }: Moment): void {
    const { arms, impulses, normals, points, rings, watched } = this.marks;
    const { world, census, frame } = this.run;
    for (const marks of Object.values(this.marks)) marks.clear();
    if (!showsContacts) {
      [this.contacts, this.readAt] = [[], null];
      return;
    }
    if (this.readAt !== frame) [this.contacts, this.readAt] = [world.contacts(), frame];

    // From the scene alone, so that equal impulses have equal spikes in every pane.
    const masses = census.members.flatMap(({ kind, mass }) => (kind === "dynamic" ? mass : [])).sort((first, second) => first - second);
    const unit = (masses[masses.length >> 1] ?? 1) * 9.81 * DT;
    const [point, tip, normal, center] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    for (const contact of this.contacts) {
      const isWatched = this.run.isWatched(contact);
      const members = [contact.first, contact.second].flatMap(({ target }) => (target.type === "collider" ? (census.byId.get(target.body) ?? []) : []));
      normal.set(...contact.normal);
      for (const { position, impulse } of contact.points) {
        point.set(...position);
        points.at(point, 0.007 * scale);
        normals.between(point, tip.copy(point).addScaledVector(normal, 0.035 * scale), 0.0018 * scale);
        const length = 0.2 * scale * Math.log1p(Math.sqrt(Math.max(impulse, 0) / unit));
        impulses.between(point, tip.copy(point).addScaledVector(normal, length), 0.011 * scale);
        if (isWatched) {
          rings.at(point, 0.018 * scale);
          watched.at(point, 0.012 * scale);
        }
        for (const { kind, index, centerOfMass } of members) {
          const matrix = matrices[index];
          if (kind !== "dynamic" || !matrix) continue;
          center.copy(centerOfMass).applyMatrix4(matrix);
          for (let dash = 0; dash < DASHES; dash++) {
            const start = center.clone().lerp(point, dash / DASHES);
            arms.between(start, tip.lerpVectors(center, point, (dash + 0.6) / DASHES), 0.0014 * scale);
          }
        }
      }
    }
  }

  dispose(): void {
    for (const marks of Object.values(this.marks)) marks.dispose();
  }
}
