// The page's form controls, kept in step with the settings.

import { ENGINES, LOOKS } from "../engines.ts";
import type { Scene } from "../scenes/scene.ts";
import { ITERATIONS, SPEEDS, SUBSTEPS, type Settings } from "../settings.ts";
import { create, find, setText } from "./dom.ts";

export interface Actions {
  open: (scene: Scene) => void;
  change: (changes: Partial<Settings>) => void;
}

export class Controls {
  private readonly updates: ((settings: Settings) => void)[] = [];

  constructor(scenes: readonly Scene[], { open, change }: Actions) {
    this.radios("scene", scenes.map((scene) => [scene.name, scene.title, () => { open(scene); }]));
    this.radios("engine", (["all", ...ENGINES] as const).map((engine) => {
      return [engine, engine === "all" ? "All three" : LOOKS[engine].title, () => { change({ engine }); }];
    }));
    this.radios("corrections", [true, false].map((corrections) => {
      return [String(corrections), corrections ? "anyphys" : "Raw engines", () => { change({ corrections }); }];
    }));
    this.radios("speed", SPEEDS.map((speed) => [String(speed), `${speed}×`, () => { change({ speed }); }]));
    for (const [key, values] of [["substeps", SUBSTEPS], ["iterations", ITERATIONS]] as const) {
      const select = find(`#${key}`, HTMLSelectElement);
      select.append(new Option("Default", ""), ...values.map((value) => new Option(String(value))));
      select.addEventListener("change", () => { change({ [key]: select.value ? Number(select.value) : null }); });
      this.updates.push((settings) => (select.value = String(settings[key] ?? "")));
    }
    for (const key of ["warmStart", "contacts"] as const) {
      const box = find(`#${key}`, HTMLInputElement);
      box.addEventListener("change", () => { change({ [key]: box.checked }); });
      this.updates.push((settings) => (box.checked = settings[key]));
    }
  }

  show(settings: Settings, scene: Scene): void {
    for (const update of this.updates) update(settings);
    setText(find("#pause span", HTMLElement), settings.paused ? "Play" : "Pause");
    document.body.classList.toggle("paused", settings.paused);
    document.body.classList.toggle("inspecting", settings.contacts);
    find("#watch", HTMLElement).replaceChildren(...scene.watch.map((line) => create("p", {}, line)));
    document.title = `${scene.title} · anyphys sandbox`;
  }

  private radios(name: "scene" | "engine" | "corrections" | "speed", choices: [value: string, label: string, choose: () => void][]): void {
    for (const [value, label, choose] of choices) {
      const input = create("input", { type: "radio", name, value });
      input.addEventListener("change", choose);
      const chip = create("label", {}, input, create("span", {}, label));
      const group = find(`#${name}`, HTMLElement);
      group.append(chip);
      this.updates.push((settings) => {
        input.checked = String(settings[name]) === value;
        if (input.checked) group.scrollLeft = chip.offsetLeft - (group.clientWidth - chip.clientWidth) / 2;
      });
    }
  }
}
