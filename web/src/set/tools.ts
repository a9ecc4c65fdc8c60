// What a setter can draw, and the term that each drawing makes.
import type { Cell, Description } from "arcwise";

export function cellName({ row, column }: Cell): string {
  return `R${row.toString(36)}C${column.toString(36)}`;
}

export interface Tool {
  name: string;
  /** The kind of term, by which a rule is named in the list. */
  kind: string;
  group: "Lines" | "Areas" | "Cells" | "Outside";
  how: string;
  /** The fewest cells that it takes. */
  least: number;
  /** What its number is, if it has one. Without that, drawing adds it at once. */
  number?: string;
  term: (cells: Cell[], number: string, grid: Description) => string;
}

const names = (cells: Cell[]): string => cells.map(cellName).join("~");

function line(name: string, kind: string, how = "Drag along the line.", least = 2): Tool {
  return { name, kind, group: "Lines", how, least, term: (cells) => `.${kind}~${names(cells)}` };
}

function area(name: string, kind: string, number: string): Tool {
  const term: Tool["term"] = (cells, value) => `.${kind}~${value || 0}~${names(cells)}`;
  return {
    name,
    kind,
    group: "Areas",
    how: "Select its cells, give its number, and add it.",
    least: 1,
    number,
    term,
  };
}

function pair(name: string, kind: string, how = "Drag from one cell to its neighbour."): Tool {
  return {
    name,
    kind,
    group: "Cells",
    how,
    least: 2,
    term: (cells) => `.${kind}~${names(cells.slice(0, 2))}`,
  };
}

function parity(name: string, remainder: number): Tool {
  const term: Tool["term"] = (cells, _, { symbols, lowest }) => {
    const numbers = symbols.map((_, index) => lowest + index).filter((number) => number % 2 === remainder);
    return `.${cells.map((cell) => `~${cellName(cell)}_${numbers.join("_")}`).join("")}`;
  };
  return { name, kind: name, group: "Cells", how: "Tap a cell.", least: 1, term };
}

function outside(name: string, kind: string): Tool {
  const term: Tool["term"] = ([from, to], value) => {
    if (!from || !to) return "";
    const along = from.row === to.row ? `R${from.row.toString(36)}` : `C${from.column.toString(36)}`;
    if (kind === "Sandwich") return `.Sandwich~${value}~${along}`;
    return `.${kind}~${along}~${from.row + from.column < to.row + to.column ? `${value}~` : `~${value}`}`;
  };
  return {
    name,
    kind,
    group: "Outside",
    how: "Drag from the edge inwards, give the clue, and add it.",
    least: 2,
    number: "Clue",
    term,
  };
}

export const TOOLS: Tool[] = [
  line("Thermometer", "Thermo", "Drag from the bulb to the tip."),
  line("Arrow", "Arrow", "Drag from the circle to the head."),
  {
    ...line("Whispers", "Whisper"),
    term: (cells, _, { symbols }) => `.Whisper~${Math.ceil(symbols.length / 2)}~${names(cells)}`,
  },
  line("Renban", "Renban"),
  line("Palindrome", "Palindrome"),
  line("Region sum", "RegionSumLine"),
  line("Between line", "Between", "Drag from one circle to the other.", 3),
  line("Double arrow", "DoubleArrow", "Drag from one circle to the other.", 3),
  line("Zipper", "Zipper", undefined, 3),
  line("Entropic line", "Entropic", undefined, 3),
  { ...area("Modular line", "Modular", "Divisor"), group: "Lines" },
  { ...area("Lockout line", "Lockout", "Gap between the ends"), group: "Lines" },
  { ...area("Sum line", "SumLine", "Sum"), group: "Lines" },
  area("Killer cage", "Cage", "Sum, if it has one"),
  area("Sum with repeats", "Sum", "Sum"),
  area("Rellik cage", "RellikCage", "Forbidden sum"),
  { ...line("Extra region", "AllDifferent", "Drag over its cells."), group: "Areas" },
  { ...line("Equality cage", "EqualityCage", "Drag over its cells."), group: "Areas" },
  pair("White dot", "WhiteDot"),
  pair("Black dot", "BlackDot"),
  pair("X", "X"),
  pair("V", "V"),
  pair("Greater than", "GreaterThan", "Drag from the greater cell to its neighbour."),
  parity("Odd", 1),
  parity("Even", 0),
  {
    name: "Quadruple",
    kind: "Quad",
    group: "Cells",
    how: "Tap the top left of its four cells, give its digits, and add it.",
    least: 1,
    number: "Digits",
    term: (cells, value) =>
      `.Quad~${names(cells.slice(0, 1))}~${value.split(value.includes(" ") ? / +/ : "").join("~")}`,
  },
  outside("Sandwich", "Sandwich"),
  outside("Skyscrapers", "Skyscraper"),
  outside("X-sum", "XSum"),
  outside("Numbered room", "NumberedRoom"),
  {
    name: "Little killer",
    kind: "LittleKiller",
    group: "Outside",
    how: "Drag from the edge along the diagonal, give its sum, and add it.",
    least: 2,
    number: "Sum",
    term: (cells, value, grid) => `.LittleKiller~${value}~${names(diagonalStart(cells, grid))}`,
  },
];

/** The notation names a diagonal by one of its ends: on the left edge or the right, else on the top or the bottom. */
function diagonalStart([from, to]: Cell[], { cells }: Description): Cell[] {
  if (!from || !to) return [];
  const slope = Math.sign((to.row - from.row) * (to.column - from.column));
  const diagonal = cells.filter(
    ({ row, column }) => slope !== 0 && row - from.row === slope * (column - from.column),
  );
  const isFromTop = slope > 0 ? diagonal[0]?.column === 1 : diagonal[0]?.row === 1;
  return isFromTop ? diagonal.slice(0, 1) : diagonal.slice(-1);
}

/** Rules for the whole grid. */
export const GLOBALS = {
  "falling-diagonal": ".Diagonal~-1",
  "rising-diagonal": ".Diagonal~1",
  "anti-knight": ".AntiKnight",
  "anti-king": ".AntiKing",
  "non-consecutive": ".AntiConsecutive",
  "disjoint-groups": ".DisjointSets",
  windoku: ".Windoku",
  "all-dots-given": ".StrictKropki",
  "all-XV-given": ".StrictXV",
  "global-entropy": ".GlobalEntropy",
  "no-boxes": ".NoBoxes",
};

/** A term as a name and its details. */
export function told(term: string): [string, string] {
  const [kind = "", ...values] = term.slice(1).split(/[~.]/);
  const details = values.filter(Boolean).join(" ").toLowerCase().replaceAll("_", " ");
  return [
    TOOLS.find((tool) => tool.kind === kind)?.name ?? (kind || "Digits"),
    kind === "Jigsaw" ? "" : details,
  ];
}
