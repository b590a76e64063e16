// Keys that are held down, and the buttons that stand in for them on a touch screen.

import type { Input } from "../simulation/driving.ts";

/** By their place on the keyboard, so that W A S D is a cross in every layout. */
const HELD = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Space"];

/** The shortcuts that go on while their key is held. The others switch something. */
const REPEATED = [".", "+", "=", "-"];

export class Keyboard {
  /** Whether Shift is down. */
  isShifted = false;
  private readonly down = new Set<string>();
  /** The control that has the focus because it was clicked. It leaves the keys to the scene. */
  private clicked: Element | null = null;

  /** A key that `shortcuts` names is one press of its function. `stage` gets the focus when the scene is steered. */
  constructor(shortcuts: Record<string, () => void>, stage: HTMLElement) {
    addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element) this.clicked = target.closest("label")?.control ?? target.closest("input, select, button, summary");
    }, { capture: true });
    addEventListener("keydown", (event) => {
      this.isShifted = event.shiftKey;
      if (event.key === "Tab") this.clicked = null;
      const wasClicked = event.target === this.clicked;
      if (event.ctrlKey || event.metaKey || event.altKey || (!wasClicked && isForControl(event))) return;
      const shortcut = shortcuts[event.key.toLowerCase()];
      if (HELD.includes(event.code)) this.down.add(event.code);
      else if (!shortcut) return;
      else if (!event.repeat || REPEATED.includes(event.key)) shortcut();
      event.preventDefault();
      // A check box would still take the release of Space.
      if (wasClicked) stage.focus({ preventScroll: true });
    });
    addEventListener("keyup", (event) => {
      this.isShifted = event.shiftKey;
      this.down.delete(event.code);
    });
    addEventListener("blur", () => { this.down.clear(); });
    for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
      const key = button.dataset.key ?? "";
      button.addEventListener("pointerdown", () => this.down.add(key));
      for (const end of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(end, () => this.down.delete(key));
    }
  }

  /** Right and up, each -1, 0 or 1. */
  arrows(): [right: number, up: number] {
    return [this.axis("ArrowRight", "ArrowLeft"), this.axis("ArrowUp", "ArrowDown")];
  }

  input(withArrows: boolean): Omit<Input, "heading"> {
    const [right, up] = withArrows ? this.arrows() : [0, 0];
    return {
      forward: Math.sign(up + this.axis("KeyW", "KeyS")),
      right: Math.sign(right + this.axis("KeyD", "KeyA")),
      action: this.down.has("Space"),
    };
  }

  private axis(positive: string, negative: string): number {
    return Number(this.down.has(positive)) - Number(this.down.has(negative));
  }
}

/** Whether the focused control has its own use for the key. */
function isForControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (code.startsWith("Arrow")) return target.matches("select, [type=radio]");
  return code === "Space" && target.matches("select, input, button, summary");
}
