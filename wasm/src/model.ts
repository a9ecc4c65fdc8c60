import { guarded, text } from "./error.js";
import { models } from "./modules.js";
import { Work, type WorkOptions } from "./work.js";

/** A bigint only where a number would be rounded. */
export type Integer = number | bigint;

export interface ModelSolution {
  /** The values of the variables, in the model's order. */
  values: Integer[];
  named: Record<string, Integer>;
  /** The values of the objectives, the most important first. */
  objectives: Integer[];
}

interface Written {
  values: string[];
  named: [string, string][];
  objectives: string[];
}

function integer(digits: string): Integer {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
}

/**
 * Runs a saved model of the engine, and yields every solution. With an objective, each is better than the
 * one before, and if the series ends without an error its last is optimal.
 */
export async function* modelSolutions(
  model: string | object,
  options: WorkOptions = {},
): AsyncGenerator<ModelSolution, void> {
  const { Search } = await models();
  const work = new Work(options);
  const search = guarded(
    () => new Search(text(typeof model === "object" ? JSON.stringify(model) : model, "a model")),
  );
  const counts = () => ({ found: search.found(), nodes: search.nodes() });
  try {
    for (;;) {
      const found: Written | null = JSON.parse(await work.resume(() => search.run(), counts));
      if (!found) return;
      const named = Object.fromEntries(found.named.map(([name, value]) => [name, integer(value)]));
      yield { values: found.values.map(integer), named, objectives: found.objectives.map(integer) };
    }
  } finally {
    search.free();
  }
}
