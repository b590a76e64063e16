import type { InitInput } from "./module.js";

export * from "./module.js";

/**
 * Loads the wasm module. Await it before any other call; calling it again does nothing.
 *
 * @param source The module's address, response, bytes or compiled form. Default: the file that
 * comes with this entry.
 */
export function init(source?: InitInput | Promise<InitInput>): Promise<void>;
