import type { GenerateOptions, Level } from "arcwise";
import type { JSX } from "preact";

import { Chips, Select } from "../ui/controls";
import { label } from "../ui/words";

const LEVELS = [undefined, "easy", "medium", "hard", "expert", "master", "extreme"] as const;
const SIZES = [4, 6, 8, 9, 12, 16, "samurai"] as const;
const VARIANTS = [
  "killer",
  "jigsaw",
  "diagonal",
  "windoku",
  "disjoint-groups",
  "anti-knight",
  "anti-king",
  "non-consecutive",
] as const;

/** What new puzzles are to be like. */
export interface Kind {
  level?: Level;
  size: (typeof SIZES)[number];
  variants: (typeof VARIANTS)[number][];
}

export const USUAL: Kind = { level: "easy", size: 9, variants: [] };

export function request({ level, size, variants }: Kind): GenerateOptions {
  if (size === "samurai") return { level, variants: [...variants, size], symmetry: "rotate-180" };
  const clues =
    size === 9 && level === "easy" && !variants.length ? ([34, 38] as [number, number]) : undefined;
  return { level, size, variants, clues, symmetry: variants.length ? "none" : "rotate-180" };
}

export function KindFields({ kind, onChange }: { kind: Kind; onChange: (kind: Kind) => void }): JSX.Element {
  return (
    <>
      <div class="even">
        <Select<Kind["level"]>
          label="Level"
          value={kind.level}
          options={LEVELS}
          name={(level) => label(level ?? "any")}
          onChange={(level) => onChange({ ...kind, level })}
        />
        <Select
          label="Size"
          value={kind.size}
          options={SIZES}
          name={(size) => (size === "samurai" ? "Samurai" : `${size}×${size}`)}
          onChange={(size) => onChange({ ...kind, size })}
        />
      </div>
      <Chips
        label="Variants"
        options={VARIANTS}
        chosen={kind.variants}
        onChange={(variants) => onChange({ ...kind, variants })}
      />
    </>
  );
}
