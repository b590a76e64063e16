// The browser's history: one entry for each scene that was opened.

import { SCENES } from "../scenes/index.ts";
import type { Scene } from "../scenes/scene.ts";
import { type Settings, readAddress, writeAddress } from "../settings.ts";

export interface Visit {
  scene: Scene;
  settings: Settings;
  /** What was wrong in the address. */
  problems: string[];
}

export class Address {
  /** A visitor's files, which have no address. An entry's state is the key. */
  private readonly files = new Map<number, Scene>();

  constructor(returned: (visit: Visit) => void) {
    addEventListener("popstate", () => { returned(this.read()); });
  }

  read(): Visit {
    const [first, ...others] = SCENES;
    const [settings, problems] = readAddress(location.search, [first.name, ...others.map(({ name }) => name)]);
    const scene = this.files.get(history.state as number) ?? SCENES.find(({ name }) => name === settings.scene) ?? first;
    return { scene, settings, problems };
  }

  /** Makes a new entry, for `write` to fill. */
  push(scene: Scene): void {
    const key = scene.name ? null : Math.random();
    if (key !== null) this.files.set(key, scene);
    history.pushState(key, "");
  }

  write(settings: Settings): void {
    history.replaceState(history.state, "", writeAddress(settings));
  }
}
