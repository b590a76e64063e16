import { init } from "anyphys";

import { App } from "./page/app.ts";
import { messageOf, report } from "./page/dom.ts";

declare global {
  interface Window {
    /** For the browser's console, and for the tests. */
    app?: App;
  }
}

addEventListener("error", ({ message }) => { report(`${message}. Reload the page to go on.`); });

try {
  await init();
  window.app = new App();
} catch (error) {
  report(`The sandbox needs WebGL 2 and WebAssembly with SIMD, and could not start: ${messageOf(error)}`);
}
document.body.classList.remove("loading");
