// One strategy's settings, its domains and its counts.
import type { Description, Frame, WatchOptions } from "arcwise";
import { Crown } from "lucide-preact";
import type { JSX } from "preact";

import { Board, type CellView } from "../board/Board";
import { Chips, Pending, Select } from "../ui/controls";
import type { Search } from "./useSearch";

export type Settings = Required<WatchOptions>;

const STRATEGIES: Record<Settings["strategy"], [name: string, meaning: string]> = {
  backtrack: ["Backtracking", "Checks a constraint only once all its variables are set."],
  "forward-checking": [
    "Forward checking",
    "Looks ahead: it removes what clashes with the latest choice, and no more.",
  ],
  "mac-binary": ["MAC on pairs", "Follows every removal on, until all pairs are consistent."],
  mac: ["MAC, all-different", "Follows every removal on, and reasons about whole lines and boxes."],
  probing: ["Probing", "Looks further ahead: it also tries every value, and removes those that fail."],
};
const NAMES = Object.keys(STRATEGIES) as Settings["strategy"][];
const ORDERS: Settings["order"][] = ["smallest-domain", "input"];
const RULES = ["hidden-single", "pointing", "claiming", "naked-pair", "hidden-pair", "x-wing", "xy-wing"];
const COUNTS = { guesses: "Guesses", failures: "Dead ends", nodes: "Nodes", work: "Work" };

/** Further rules need inference that cascades. */
export function takesRules({ strategy }: Settings): boolean {
  return strategy !== "backtrack" && strategy !== "forward-checking";
}

function told(frame: Frame | undefined, choice: (variable: number, value: number) => string): string {
  if (!frame) return "Ready.";
  const what = frame.decision && choice(frame.decision.variable, frame.decision.value);
  const words = {
    guess: `Guess ${what}, at depth ${frame.depth + 1}.`,
    forced: `Only ${what} is left.`,
    "dead end": `Dead end: ${what} fails.`,
    backtrack: "The rest fails too. Back up.",
    solved: "Solved.",
    "no solution": "There is no solution.",
  };
  return words[frame.event];
}

function variableView({ frame, before }: Search, variable: number): CellView {
  const candidates = frame?.domains[variable];
  if (frame?.decision?.variable === variable)
    return { digit: frame.decision.value, tone: frame.event === "dead end" ? "wrong" : "guess" };
  if (frame?.event === "solved") return { digit: candidates?.[0] };
  const lost = before?.domains[variable]?.filter((value) => !candidates?.includes(value));
  return { digit: candidates?.length === 1 && !lost?.length ? candidates[0] : 0, candidates, lost };
}

function Queens({ count, search }: { count: number; search: Search }): JSX.Element {
  const lines = Array.from({ length: count }, (_, index) => index + 1);
  const views = lines.map((row) => variableView(search, row - 1));
  const square = ({ digit, candidates, lost, tone }: CellView, row: number, column: number): JSX.Element => (
    <span
      key={`${row} ${column}`}
      class={(row + column) % 2 ? "" : "shaded"}
      data-tone={digit === column ? tone : undefined}
    >
      {digit === column ? (
        <Crown />
      ) : lost?.includes(column) ? (
        <b class="bad">×</b>
      ) : (
        !digit && (candidates?.includes(column) ?? true) && <i />
      )}
    </span>
  );
  const placed = views.flatMap(({ digit }, row) => (digit ? [`r${row + 1}c${digit}`] : []));
  return (
    <div
      class="queens"
      role="img"
      aria-label={`Queens: ${placed.join(", ") || "none"}`}
      style={{ "--count": count }}
    >
      {views.flatMap((view, row) => lines.map((column) => square(view, row, column)))}
    </div>
  );
}

interface Props {
  name: string;
  settings: Settings;
  onChange: (settings: Settings) => void;
  search: Search;
  /** The number of queens, or the puzzle. */
  shown?: number | Description;
}

export function Lane({ name, settings, onChange, search, shown }: Props): JSX.Element {
  const puzzle = typeof shown === "object" ? shown : undefined;
  const choice = (variable: number, value: number): string => {
    const cell = puzzle?.cells[variable];
    return cell ? `r${cell.row}c${cell.column} = ${puzzle?.symbols[value - 1]}` : `r${variable + 1}c${value}`;
  };
  const view = (cell: number): CellView => {
    const digit = puzzle?.cells[cell]?.clue;
    return digit ? { digit, isClue: true } : variableView(search, cell);
  };
  return (
    <section class="stack lane" aria-label={name}>
      <Select
        label={name}
        value={settings.strategy}
        options={NAMES}
        name={(own) => STRATEGIES[own][0]}
        onChange={(strategy) => onChange({ ...settings, strategy })}
      />
      {puzzle && <Board name={name} description={puzzle} view={view} />}
      {typeof shown === "number" && <Queens count={shown} search={search} />}
      {search.start.error ? (
        <Pending work={search.start} doing="" />
      ) : (
        <p class={search.frame?.event === "solved" ? "event good" : "event"}>{told(search.frame, choice)}</p>
      )}
      <dl class="counts">
        {(Object.keys(COUNTS) as (keyof typeof COUNTS)[]).map((key) => (
          <div key={key}>
            <dt>{COUNTS[key]}</dt>
            <dd>{(search.frame?.statistics[key] ?? 0).toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">{STRATEGIES[settings.strategy][1]}</p>
      <Select
        label="Next variable"
        value={settings.order}
        options={ORDERS}
        name={(own) => (own === "input" ? "In order" : "Fewest values")}
        onChange={(order) => onChange({ ...settings, order })}
      />
      {puzzle && (
        <Chips
          label="Further rules, for MAC and probing"
          options={RULES}
          chosen={takesRules(settings) ? settings.rules : []}
          isDisabled={!takesRules(settings)}
          onChange={(rules) => onChange({ ...settings, rules })}
        />
      )}
    </section>
  );
}
