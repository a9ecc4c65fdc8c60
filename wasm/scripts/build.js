// Compiles each crate to a WebAssembly module with its bindings, in dist/modules.
import { copyFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

import { BUILD, PACKAGE, TARGET, needBindgen, needTarget, run } from "./tools.js";

needBindgen();
needTarget();

// The modules name source files for their panics, and should not tell where those lay.
const roots = [resolve(PACKAGE, ".."), process.env.CARGO_HOME ?? join(homedir(), ".cargo")];
const flags = JSON.stringify(roots.map((root) => `--remap-path-prefix=${root}=`));
const options = [
  "--target",
  TARGET,
  "--target-dir",
  BUILD,
  "--config",
  `target.${TARGET}.rustflags=${flags}`,
];
const dist = join(PACKAGE, "dist");

/** @type {(profile: string, crate: string, name: string) => void} */
function bind(profile, crate, name) {
  const module = join(BUILD, TARGET, profile, `${crate}.wasm`);
  const lean = ["--remove-name-section", "--remove-producers-section", "--omit-default-module-path"];
  run(
    "wasm-bindgen",
    module,
    "--target",
    "web",
    "--out-dir",
    join(dist, "modules"),
    "--out-name",
    name,
    ...lean,
  );
}

run("cargo", "build", "--locked", "--release", ...options);
run(
  "cargo",
  "build",
  "--locked",
  "--profile",
  "small",
  "--package",
  "puzzles",
  "--features",
  "web-text",
  ...options,
);
rmSync(dist, { recursive: true, force: true });
bind("small", "puzzles", "puzzles");
bind("release", "puzzles", "fast");
bind("release", "print", "print");
bind("release", "models", "models");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"])
  copyFileSync(join(PACKAGE, "..", name), join(dist, name));
