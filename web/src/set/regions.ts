// Jigsaw regions, as a label for each cell.
import type { Description } from "arcwise";

const JIGSAW = ".Jigsaw~";
const NO_BOXES = ".NoBoxes";

/** Those of the draft, or else the boxes: the squarest, lying flat. */
export function regionsOf(rules: string[], { cells, symbols: { length: size } }: Description): number[] {
  const labels = rules.find((rule) => rule.startsWith(JIGSAW))?.slice(JIGSAW.length);
  if (labels) return [...labels].map((label) => parseInt(label, 36));
  let rows = Math.floor(Math.sqrt(size));
  while (size % rows) rows -= 1;
  return cells.map(
    ({ row, column }) => Math.floor((row - 1) / rows) * rows + Math.floor(((column - 1) * rows) / size),
  );
}

/** The rules with all these cells in the region of the first. */
export function joined(rules: string[], description: Description, cells: number[]): string[] {
  const labels = regionsOf(rules, description).map((own, cell, all) =>
    cells.includes(cell) ? (all[cells[0] ?? 0] ?? own) : own,
  );
  const others = rules.filter((rule) => !rule.startsWith(JIGSAW) && rule !== NO_BOXES);
  return [NO_BOXES, JIGSAW + labels.map((label) => label.toString(36)).join(""), ...others];
}
