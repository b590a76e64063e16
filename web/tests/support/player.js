// Plays conformance scenarios. The same code runs in a Node worker and in a page.

export async function createPlayer(module) {
  let wasm = (await WebAssembly.instantiate(module)).exports;
  const text = () => {
    const [start, length] = [wasm.text_start() >>> 0, wasm.text_length()];
    return new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, start, length));
  };
  return {
    list() {
      wasm.list();
      return JSON.parse(text());
    },
    async play(scenario, engine) {
      try {
        wasm.play(scenario, engine);
        return JSON.parse(text());
      } catch (trap) {
        const problems = [text(), trap.stack].filter(Boolean);
        // A trap leaves locks held and the heap in any state.
        wasm = (await WebAssembly.instantiate(module)).exports;
        return { outcome: "crash", problems };
      }
    },
  };
}
