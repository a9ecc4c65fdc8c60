import type { Description } from "arcwise";
import { CheckCheck, Eraser, Eye, Footprints, Lightbulb, Redo2, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Board, type CellView } from "../board/Board";
import { Keypad } from "../board/Keypad";
import { Rules } from "../board/Rules";
import { draftOf, startDraft } from "../set/draft";
import { games } from "../storage/collection";
import { type Game, VERSION } from "../storage/records";
import { useHistory } from "../storage/useHistory";
import { Button } from "../ui/controls";
import { notify } from "../ui/notices";
import { label, sentence } from "../ui/words";
import { call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { Flaw } from "./Flaw";
import { Heading } from "./Heading";
import { Check, Hint, type Overlay, Solution, Walk } from "./help";
import { type Mode, type Sheet, emptyCells, fitted, position, stepped, written } from "./moves";
import "./play.css";

const MODES: Mode[] = ["digit", "corner", "centre"];
const HELPS = [
  { name: "hint", icon: Lightbulb },
  { name: "check", icon: CheckCheck },
  { name: "path", icon: Footprints },
  { name: "solution", icon: Eye },
] as const;
type Help = (typeof HELPS)[number]["name"] | "next-digit";

function titleOf({ title, rows, columns, cells, rules }: Description): string {
  if (title) return title;
  if (cells.length < rows * columns) return "Samurai";
  return `${rows === 9 && columns === 9 ? "" : `${rows}×${columns} `}${rules.length ? "Variant " : ""}Sudoku`;
}

/** One game, with all that is used to play it. */
export function Table({ puzzle, description }: { puzzle: string; description: Description }): JSX.Element {
  const [{ cells, symbols }, title] = [description, titleOf(description)];
  const left = (entries: number[]): number => emptyCells(entries, description);
  const blank: Game = {
    version: VERSION,
    updated: 0,
    title,
    entries: [],
    centre: [],
    corner: [],
    left: left([]),
  };
  const history = useHistory(games, puzzle, blank);
  const [selected, setSelected] = useState<number[]>([]);
  const [mode, setMode] = useState<Mode>("digit");
  const [overlay, setOverlay] = useState<Overlay>({});
  // Help is for the position in which it was asked for.
  const [asked, setAsked] = useState<{ help: Help; updated: number }>();
  const { updated } = history.value;
  const help = asked?.updated === updated ? asked.help : undefined;
  const ask = (own?: Help): void => setAsked(own && { help: own, updated });

  const sheet = fitted(history.value, description);
  const digits = cells.map(({ clue }, cell) => clue || (sheet.entries[cell] ?? 0));
  const grade = useWork((control) => call("rate", [puzzle], control), []);
  const verdict = useWork(
    left(sheet.entries) ? undefined : (control) => call("mistakes", [puzzle, position(sheet)], control),
    [updated],
  ).value;

  const move = (next: Sheet): void => {
    if (JSON.stringify(next) !== JSON.stringify(sheet)) history.change({ ...next, left: left(next.entries) });
  };
  const write = (digit: number, key?: KeyboardEvent): void => {
    const held = key?.ctrlKey || key?.metaKey || key?.altKey ? "centre" : key?.shiftKey ? "corner" : mode;
    if (!overlay.diagram && !overlay.solution) move(written(sheet, description, selected, digit, held));
  };
  const fail = (error: Error): void => notify(sentence(error.message));
  const fill = (): void =>
    void call("pencilMarks", [puzzle, { entries: sheet.entries }]).then(
      (marks) => move({ ...sheet, centre: marks.map((own, cell) => (digits[cell] ? [] : own)) }),
      fail,
    );

  const only = selected.length === 1 ? (selected[0] ?? -1) : -1;
  const view = (cell: number): CellView => {
    const [{ clue = 0, allowed, peers = [] } = {}, digit] = [cells[cell], digits[cell]];
    if (overlay.solution) return { digit: overlay.solution[cell], isClue: clue > 0 };
    const clashes = !!digit && peers.some((peer) => digits[peer] === digit);
    const near = digit && digit === digits[only] ? "same" : peers.includes(only) ? "peer" : undefined;
    const tone =
      clashes || overlay.wrong?.includes(cell) ? "wrong" : overlay.look?.includes(cell) ? "look" : near;
    const [centre = [], corner = []] = [sheet.centre[cell], sheet.corner[cell]];
    return {
      digit,
      isClue: clue > 0,
      centre,
      corner,
      tone,
      candidates: (!centre.length && !corner.length && allowed) || undefined,
    };
  };
  const select = (own: number[]): void => {
    setSelected(own);
    if (overlay.diagram || overlay.solution) ask();
  };
  const shared = { puzzle, position: position(sheet), onShow: setOverlay };
  const flaw = grade.error?.kind;

  return (
    <div class="desk">
      <Heading puzzle={puzzle} title={title} description={description} grade={grade.value} />
      <Board
        name="Puzzle"
        description={description}
        view={view}
        diagram={overlay.diagram}
        selection={{ cells: selected, onChange: select }}
      />
      <div class="panel square">
        <div class="help" aria-live="polite">
          {help && (
            <section key={help} class="card" aria-label={label(help)}>
              <header class="row">
                <h2>{label(help)}</h2>
                <Button label="Close" icon={X} isTerse onClick={() => ask()} />
              </header>
              {help === "hint" && (
                <Hint
                  {...shared}
                  onApply={(step, marks) => move(stepped(sheet, description, step, marks))}
                  onFurther={() => ask("next-digit")}
                />
              )}
              {help === "check" && <Check {...shared} />}
              {help === "solution" && <Solution {...shared} />}
              {(help === "path" || help === "next-digit") && (
                <Walk {...shared} reach={help === "path" ? "end" : "digit"} />
              )}
            </section>
          )}
          {verdict &&
            !help &&
            (verdict.length ? (
              <p class="card bad">The grid is full, but something is wrong. Check shows where.</p>
            ) : (
              <p class="card solved">Solved. Well done!</p>
            ))}
        </div>
        <Keypad
          symbols={symbols}
          onDigit={write}
          history={history}
          isUsedUp={(digit) => digits.filter((own) => own === digit).length >= cells.length / symbols.length}
        />
        <div class="modes">
          {MODES.map((own) => (
            <Button key={own} label={label(own)} isPressed={own === mode} onClick={() => setMode(own)} />
          ))}
          <Button label="Erase" icon={Eraser} isTerse onClick={() => write(0)} />
          <Button label="Undo" icon={Undo2} isTerse onClick={history.undo} />
          <Button label="Redo" icon={Redo2} isTerse onClick={history.redo} />
        </div>
        <div class="even helps">
          {HELPS.map(({ name, icon }) => (
            <Button
              key={name}
              label={label(name)}
              icon={icon}
              isPressed={name === help}
              onClick={() => ask(name === help ? undefined : name)}
            />
          ))}
        </div>
        <div class="extras stack">
          {(flaw === "no solution" || flaw === "multiple solutions") && (
            <Flaw puzzle={puzzle} isImpossible={flaw === "no solution"} />
          )}
          <Rules description={description} />
          <details class="card">
            <summary>More, and the keys</summary>
            <div class="stack">
              <div class="even">
                <Button label="Fill marks" onClick={fill} />
                <Button label="Start again" onClick={() => move(fitted(blank, description))} />
                <Button
                  label="Edit a copy"
                  onClick={() => void draftOf(puzzle, description).then(startDraft, fail)}
                />
              </div>
              <p class="muted">
                Arrows move, and with Shift they select. A digit with Shift is a corner mark, and with Ctrl or
                Alt a centre mark. Ctrl+Z undoes. Hints take a cell's centre marks to be all that it can hold.
              </p>
            </div>
          </details>
        </div>
      </div>
    </div>
  );
}
