import { init } from "anyphys";

import { App } from "./page/app.ts";
import { report, whyNotStarted } from "./page/dom.ts";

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
  report(whyNotStarted(error, "WebGL 2 and WebAssembly with SIMD"));
}
document.body.classList.remove("loading");
