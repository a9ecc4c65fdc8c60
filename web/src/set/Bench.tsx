import type { Description } from "arcwise";
import { Eraser, Redo2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

import { Board, type CellView } from "../board/Board";
import { Keypad } from "../board/Keypad";
import type { Draft } from "../storage/records";
import type { History } from "../storage/useHistory";
import { Button, Field } from "../ui/controls";
import { isTyping, useEvent } from "../ui/useEvent";
import { call } from "../worker/client";
import { Details } from "./Details";
import { objection, puzzleOf } from "./draft";
import { joined, regionsOf } from "./regions";
import { TOOLS, cellName } from "./tools";
import { Verdict, useAnalysis } from "./Verdict";

const [CLUES, REGIONS] = ["Clues", "Jigsaw regions"];
const HOW: Record<string, string> = {
  [CLUES]: "Select a cell and give its digit.",
  [REGIONS]: "Drag from a region over the cells that are to join it.",
};
const GROUPS = [...new Set(TOOLS.map(({ group }) => group))];

/** The grid of a draft, and the tools that draw on it. */
export function Bench({
  history,
  description,
}: {
  history: History<Draft>;
  description: Description;
}): JSX.Element {
  const [draft, { cells, symbols, lowest }] = [history.value, description];
  const [name, setName] = useState(CLUES);
  const [selected, setSelected] = useState<number[]>([]);
  const [number, setNumber] = useState("");
  const [isAdding, setAdding] = useState(false);
  const [showsCandidates, setShowsCandidates] = useState(true);
  const [refusal, setRefusal] = useState("");
  const id = useId();
  const latest = useRef(history);
  latest.current = history;
  const [tool, puzzle] = [TOOLS.find((own) => own.name === name), puzzleOf(draft)];
  const analysis = useAnalysis(puzzle);

  /** A rule that the package refuses stays out of the draft. */
  const addTerm = async (term: string): Promise<boolean> => {
    try {
      await call("describe", [draft.shape + term]);
    } catch (error) {
      setRefusal(objection(error as Error));
      return false;
    }
    setRefusal("");
    latest.current.change({ rules: [...new Set([...latest.current.value.rules, term])] });
    return true;
  };
  const add = (chosen: number[]): void => {
    if (chosen.length < (tool?.least ?? 2) || name === CLUES) return;
    if (tool)
      void addTerm(
        tool.term(
          chosen.flatMap((cell) => cells[cell] ?? []),
          number.trim(),
          description,
        ),
      );
    else history.change({ rules: joined(draft.rules, description, chosen) });
    setSelected([]);
    setNumber("");
  };
  const write = (digit: number): void => {
    if (tool?.number) return setNumber(digit ? number + (digit - 1 + lowest) : number.slice(0, -1));
    const names = selected.flatMap((cell) => cells[cell] ?? []).map(cellName);
    const kept = Object.entries(draft.clues).filter(([cell]) => !names.includes(cell));
    const value = digit - 1 + lowest;
    const added =
      digit && names.some((cell) => draft.clues[cell] !== value) ? names.map((cell) => [cell, value]) : [];
    if (names.length) history.change({ clues: Object.fromEntries([...kept, ...added]) });
  };
  useEvent("keydown", (event) => {
    const isOnControl =
      event.target instanceof Element && event.target.closest("button, a, summary, details, dialog, select");
    if (event.key === "Enter" && !isOnControl) add(selected);
    else if (event.key === "0" && lowest > 0 && tool?.number && !isTyping(event)) setNumber(`${number}0`);
  });

  const { answer, candidates, clash } = analysis;
  const regions = name === REGIONS ? regionsOf(draft.rules, description) : [];
  const view = (cell: number): CellView => {
    const [own, region] = [cells[cell], regions[cell]];
    const clue = own && draft.clues[cellName(own)];
    const solved = answer.value?.status === "unique" ? answer.value.digits.slice(cell, cell + 1) : undefined;
    const digits = (showsCandidates && (solved ?? candidates.value?.[cell])) || undefined;
    const isBlamed =
      clash.value?.clues.includes(cell) || clash.value?.rules.some((rule) => rule.cells.includes(cell));
    return {
      digit: clue === undefined ? (digits?.length === 1 ? digits[0] : 0) : clue + 1 - lowest,
      isClue: clue !== undefined,
      candidates: digits && digits.length < symbols.length ? digits : (own?.allowed ?? undefined),
      tone: isBlamed ? "wrong" : undefined,
      hue: region === undefined ? undefined : region * 137,
    };
  };
  const onRelease = tool?.number || isAdding ? undefined : add;

  return (
    <>
      <Board
        name="Draft"
        description={description}
        view={view}
        selection={{ cells: selected, onChange: setSelected, onRelease, isAdding }}
      />
      <div class="panel">
        <Verdict
          puzzle={puzzle}
          analysis={analysis}
          names={cells.map(({ row, column }) => `r${row}c${column}`)}
        />
        <div class="tools">
          <label class="unseen" for={id}>
            Tool
          </label>
          <select
            id={id}
            value={name}
            onChange={(event) => {
              setName(event.currentTarget.value);
              setSelected([]);
              setRefusal("");
            }}
          >
            <option>{CLUES}</option>
            <option>{REGIONS}</option>
            {GROUPS.map((group) => (
              <optgroup key={group} label={group}>
                {TOOLS.filter((own) => own.group === group).map((own) => (
                  <option key={own.name}>{own.name}</option>
                ))}
              </optgroup>
            ))}
          </select>
          <Button label="Erase" icon={Eraser} isTerse onClick={() => write(0)} />
          <Button label="Undo" icon={Undo2} isTerse onClick={history.undo} />
          <Button label="Redo" icon={Redo2} isTerse onClick={history.redo} />
        </div>
        <div hidden={name !== CLUES}>
          <Keypad symbols={symbols} onDigit={write} history={history} />
        </div>
        {name !== CLUES && (
          <div class="even adding">
            {tool?.number && (
              <Field
                label={tool.number}
                value={number}
                onInput={(text) => setNumber(text.replace(/[^\d ]/g, ""))}
                isNumeric
              />
            )}
            <Button
              label="Add"
              isPrimary
              onClick={selected.length >= (tool?.least ?? 2) ? () => add(selected) : undefined}
            />
          </div>
        )}
        <p class="muted">
          {tool?.how ?? HOW[name]}{" "}
          {name !== CLUES && (
            <span class="keys">With keys: Shift and arrows, or Ctrl and arrows with Space, then Enter.</span>
          )}
        </p>
        {refusal && (
          <p class="bad" role="alert">
            {refusal}
          </p>
        )}
        <div class="even">
          <Button label="Tap cell by cell" isPressed={isAdding} onClick={() => setAdding(!isAdding)} />
          <Button
            label="True candidates"
            isPressed={showsCandidates}
            onClick={() => setShowsCandidates(!showsCandidates)}
          />
        </div>
        <Details history={history} onAdd={addTerm} />
      </div>
    </>
  );
}
