import { switchToFast } from "./modules.js";

/**
 * A module that comes over a network is built for size. This loads the same code built for speed, which
 * later calls then use. From a disk, that is used from the start.
 */
export function preferSpeed(): Promise<void> {
  return switchToFast();
}
