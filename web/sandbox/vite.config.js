import { join } from "node:path";

import { defineConfig } from "vite";

import { TARGET, WEB } from "../tests/support/paths.js";

const SUITE = join(TARGET, "wasm32-unknown-unknown/release/anyphys_web_conformance.wasm");

export default defineConfig({
  // Relative addresses, so that the site works in any folder of a server.
  base: "./",
  resolve: { alias: [{ find: /^suite\.wasm/, replacement: SUITE }] },
  server: {
    fs: { allow: [WEB, SUITE] },
    // An isolated page gets a finer clock.
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
  worker: { format: "es" },
  build: {
    // three.js alone is over the default.
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.md" },
    rolldownOptions: { input: ["index.html", "suite.html"] },
  },
});
