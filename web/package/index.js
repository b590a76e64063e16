// Each entry of the package is this file, beside what wasm-bindgen made of that entry's module.

import load from "./module.js";

export * from "./module.js";

/** @typedef {import("./module.js").InitInput} InitInput */

/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {InitInput | Promise<InitInput>} [source]
 * @returns {Promise<void>}
 */
export function init(source) {
  loading ??= instantiate(source).catch((/** @type {unknown} */ error) => {
    // The next call tries again.
    loading = undefined;
    throw error;
  });
  return loading;
}

/**
 * @param {InitInput | Promise<InitInput>} source
 * @returns {Promise<void>}
 */
async function instantiate(source = new URL("./module_bg.wasm", import.meta.url)) {
  // Node cannot fetch a file. An import of its file system would trouble bundlers; this does not.
  if (source instanceof URL && source.protocol === "file:" && "process" in globalThis) {
    source = await process.getBuiltinModule("node:fs/promises").readFile(source);
  }
  await load({ module_or_path: source });
}
