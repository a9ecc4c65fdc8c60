// What is stored. A change to a shape needs a new version, and a migration from every earlier one.
import * as v from "valibot";

export const VERSION = 1;

const digit = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(36));
const common = { version: v.literal(VERSION), updated: v.number(), title: v.string() };

/** It is stored under the text of its puzzle. */
export const GAME = v.object({
  ...common,
  entries: v.array(digit),
  centre: v.array(v.array(digit)),
  corner: v.array(v.array(digit)),
  /** The cells that were still empty. */
  left: v.number(),
});

export const DRAFT = v.object({
  ...common,
  author: v.string(),
  ruleset: v.string(),
  /** The grid and the rules are terms, as docs/formats.md has them. */
  shape: v.string(),
  rules: v.array(v.string()),
  /** The number in each cell that has one, by a name such as R1C2. */
  clues: v.record(v.string(), digit),
});

export const BACKUP = v.object({
  format: v.literal("arcwise-backup"),
  version: v.literal(VERSION),
  games: v.array(v.tuple([v.string(), GAME])),
  drafts: v.array(v.tuple([v.string(), DRAFT])),
});

export type Game = v.InferOutput<typeof GAME>;
export type Draft = v.InferOutput<typeof DRAFT>;
