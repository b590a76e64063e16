// A tour of about 90 seconds, with captions and, if the visitor wants it, the browser's voice.

import type { Settings } from "../settings.ts";
import { find } from "./dom.ts";

export interface Stop {
  seconds: number;
  caption: string;
  /** On top of the defaults. */
  settings: Partial<Settings> & Pick<Settings, "scene">;
  /** Whether the world of the stop before goes on. */
  continues?: boolean;
  /** Whether the contact that bears most is plotted. */
  watches?: boolean;
}

const WEAK = { scene: "towers", corrections: false, iterations: 4 };

export const STOPS: readonly Stop[] = [
  { seconds: 9, settings: { scene: "pyramid" }, caption: "One scene runs on three engines. They agree up to the hit, and then each makes its own heap." },
  { seconds: 11, settings: { scene: "friction", contacts: true }, caption: "Bodies touch at contact points. In each step, a solver finds the impulse, drawn as a spike, that keeps them apart." },
  { seconds: 13, settings: { scene: "towers", contacts: true }, watches: true, caption: "The solver visits one contact after another, many times over. The plot of convergence shows how many iterations this one needs." },
  { seconds: 10, settings: { ...WEAK, warmStart: false }, caption: "Here are the raw engines, with four iterations that start from zero in each step. That is too few to carry the weight." },
  { seconds: 10, settings: WEAK, caption: "With warm starting, a step begins from the impulses of the last. The same four iterations now go further." },
  { seconds: 10, settings: { scene: "heavy-chain", corrections: false }, caption: "Joints are solved in the same way. Under a load of 500 times a link's mass, the raw engines let the chain stretch." },
  { seconds: 9, settings: { scene: "heavy-chain" }, caption: "anyphys solves loaded joints together, so the chain keeps its length on every engine." },
  { seconds: 7, settings: { scene: "heavy-chain", engine: "jolt" }, continues: true, caption: "A game runs on one engine. This is Jolt." },
  { seconds: 9, settings: { scene: "heavy-chain", engine: "rapier" }, continues: true, caption: "And this is Rapier, which took the world over in mid-swing. The game's code did not change." },
];

export interface Guide {
  show: (stop: Stop) => void;
  end: () => void;
}

export class Tour {
  private place: number | null = null;
  private secondsLeft = 0;
  private readonly panel = find("#tour", HTMLElement);
  private readonly voice = find("#speak", HTMLInputElement);
  private readonly speech = "speechSynthesis" in window ? speechSynthesis : null;

  constructor(private readonly guide: Guide) {
    find("#tour-start", HTMLElement).addEventListener("click", () => { this.go(0); });
    find("#tour-next", HTMLElement).addEventListener("click", () => { this.next(); });
    find("#tour-end", HTMLElement).addEventListener("click", () => { this.go(STOPS.length); });
    this.voice.addEventListener("change", () => { this.speak(); });
    this.voice.disabled = !this.speech;
  }

  get isOn(): boolean {
    return this.place !== null;
  }

  /** A stop waits for the end of its sentence. */
  advance(seconds: number): void {
    if (this.place === null) return;
    this.secondsLeft -= seconds;
    if (this.secondsLeft <= 0 && !this.speech?.speaking) this.next();
  }

  /** Ends it and changes no setting. */
  leave(): void {
    this.place = null;
    this.panel.hidden = true;
    this.speech?.cancel();
  }

  private next(): void {
    this.go((this.place ?? 0) + 1);
  }

  private go(place: number): void {
    const stop = STOPS[place];
    if (!stop) {
      this.leave();
      this.guide.end();
      return;
    }
    [this.place, this.secondsLeft, this.panel.hidden] = [place, stop.seconds, false];
    find("p", HTMLElement, this.panel).textContent = stop.caption;
    find("small", HTMLElement, this.panel).textContent = `${place + 1} of ${STOPS.length}`;
    this.guide.show(stop);
    this.speak();
  }

  private speak(): void {
    const caption = STOPS[this.place ?? -1]?.caption;
    this.speech?.cancel();
    if (caption && this.voice.checked) this.speech?.speak(Object.assign(new SpeechSynthesisUtterance(caption), { lang: "en" }));
  }
}
