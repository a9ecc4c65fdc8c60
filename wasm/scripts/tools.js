// Finds or installs what compiles Rust for the web. What is installed goes under the folder of the build.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
export const PACKAGE = resolve(import.meta.dirname, "..");
export const BUILD = join(process.env.CARGO_TARGET_DIR ?? resolve(PACKAGE, "../target"), "wasm");
/** A version of which conda-forge has both the compiler and this target. */
const CONDA_RUST = "1.96.0";

/** @type {(program: string, ...options: string[]) => string | undefined} */
function output(program, ...options) {
  const result = spawnSync(program, options, { encoding: "utf8", timeout: 300_000 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** @type {(program: string, ...options: string[]) => void} */
export function run(program, ...options) {
  const result = spawnSync(program, options, { cwd: PACKAGE, stdio: "inherit" });
  if (result.status !== 0) throw new Error(`${program} failed`, { cause: result.error });
}

/** @type {(folder: string) => void} */
function prefer(folder) {
  process.env.PATH = join(folder, "bin") + delimiter + process.env.PATH;
}

/** @type {() => void} */
export function needTarget() {
  const hasTarget = () => existsSync(output("rustc", "--print", "target-libdir", "--target", TARGET) ?? "");
  const conda = join(BUILD, "rust");
  prefer(conda);
  if (hasTarget() || (output("rustup", "target", "add", TARGET) !== undefined && hasTarget())) return;
  if (!output("micromamba", "--version")) throw new Error(`Rust lacks a target: rustup target add ${TARGET}`);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  run("micromamba", "create", "--yes", "--quiet", "--prefix", conda, "--channel", "conda-forge", ...packages);
}

/**
 * The program must be of just the version of the crate.
 * @type {() => void}
 */
export function needBindgen() {
  const lock = readFileSync(join(PACKAGE, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? "";
  const root = join(BUILD, "bindgen");
  prefer(root);
  if (output("wasm-bindgen", "--version")?.split(" ")[1] === version) return;
  // Unoptimised, it takes half as long to build and still runs in seconds.
  const options = ["--locked", "--debug", "--bin", "wasm-bindgen", "--root", root];
  run("cargo", "install", `wasm-bindgen-cli@${version}`, ...options);
}
