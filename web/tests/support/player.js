// Plays conformance scenarios and benchmarks. The same code runs in a worker and in a page.

const IMPORTS = { clock: { now: () => performance.now() } };

export async function createPlayer(module) {
  const start = async () => (await WebAssembly.instantiate(module, IMPORTS)).exports;
  let wasm = await start();
  const text = () => {
    const [first, length] = [wasm.text_start() >>> 0, wasm.text_length()];
    return new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, first, length));
  };
  const attempt = async (call, crashed) => {
    try {
      call();
      return JSON.parse(text());
    } catch (trap) {
      const problems = [text(), trap.stack].filter(Boolean);
      // A trap leaves locks held and the heap in any state.
      wasm = await start();
      return crashed(problems);
    }
  };
  return {
    list() {
      wasm.list();
      return JSON.parse(text());
    },
    play: (scenario, engine) =>
      attempt(
        () => wasm.play(scenario, engine),
        (problems) => ({ outcome: "crash", problems, excuses: [] }),
      ),
    measure: (scene, engine, repeats = 0, samples = 0) =>
      attempt(
        () => wasm.measure(scene, engine, repeats, samples),
        (problems) => ({ error: problems.join("\n") }),
      ),
  };
}
