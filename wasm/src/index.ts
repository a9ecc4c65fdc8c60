export * from "./draw.js";
export { ArcwiseError, type ErrorKind } from "./error.js";
export * from "./files.js";
export * from "./generate.js";
export * from "./logic.js";
export * from "./model.js";
export * from "./solve.js";
export * from "./watch.js";
export type { Progress, WorkOptions } from "./work.js";
