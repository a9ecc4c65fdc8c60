// Each WebAssembly module is loaded when it is first needed.

interface Bindings {
  default(options: { module_or_path: URL | Uint8Array<ArrayBuffer> }): Promise<unknown>;
}

function lazy<T extends Bindings>(bindings: () => Promise<T>, url: () => URL): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  const load = async (): Promise<T> => {
    const [module, place] = [await bindings(), url()];
    const file =
      place.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs").readFileSync(place);
    await module.default({ module_or_path: file || place });
    return module;
  };
  return () =>
    (loaded ??= load().catch((error: unknown) => {
      // The network may come back.
      loaded = undefined;
      throw error;
    }));
}

const small = /* @__PURE__ */ lazy(
  () => import("./modules/puzzles.js"),
  () => new URL("./modules/puzzles_bg.wasm", import.meta.url),
);

const fast = /* @__PURE__ */ lazy(
  () => import("./modules/fast.js"),
  () => new URL("./modules/fast_bg.wasm", import.meta.url),
);

let isFast = import.meta.url.startsWith("file:");

export const puzzles = (): Promise<Omit<Awaited<ReturnType<typeof small>>, "default" | "initSync">> =>
  isFast ? fast() : small();

export async function switchToFast(): Promise<void> {
  await fast();
  isFast = true;
}

export const print = /* @__PURE__ */ lazy(
  () => import("./modules/print.js"),
  () => new URL("./modules/print_bg.wasm", import.meta.url),
);

export const models = /* @__PURE__ */ lazy(
  () => import("./modules/models.js"),
  () => new URL("./modules/models_bg.wasm", import.meta.url),
);
