import { Pause, Play, RotateCcw, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { latest } from "../route";
import { Button, Select } from "../ui/controls";
import { notify } from "../ui/notices";
import { sentence } from "../ui/words";
import { call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { Lane, type Settings, takesRules } from "./Lane";
import { useSearch } from "./useSearch";
import "./watch.css";

/** By Arto Inkala, 2012. */
const HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const PROBLEMS = ["Inkala's Sudoku", "The puzzle in Play", ...[4, 6, 8, 12, 16, 20, 24]];
/** The events in a frame, and the milliseconds between frames. */
const SPEEDS = { slow: [1, 700], steady: [1, 120], fast: [5, 20], "flat-out": [1e9, 0] } as const;
const SPEED_NAMES = Object.keys(SPEEDS) as (keyof typeof SPEEDS)[];

export function Watch(): JSX.Element {
  const [problem, setProblem] = useState(PROBLEMS[0]);
  const [left, setLeft] = useState<Settings>({ strategy: "mac", order: "smallest-domain", rules: [] });
  const [right, setRight] = useState<Settings>({
    strategy: "forward-checking",
    order: "smallest-domain",
    rules: [],
  });
  const [speed, setSpeed] = useState<keyof typeof SPEEDS>("steady");
  const [restarts, setRestarts] = useState(0);
  const [running, setRunning] = useState<object>();
  const round = useMemo(() => ({}), [problem, left, right, restarts]);

  const puzzle = problem === PROBLEMS[1] ? (latest.value ?? HARD) : HARD;
  const subject = typeof problem === "number" ? { queens: problem } : { puzzle };
  const description = useWork((control) => call("describe", [puzzle], control), [puzzle]).value;
  const options = (own: Settings): Settings => ({ ...own, rules: takesRules(own) ? own.rules : [] });
  const searches = [
    useSearch(subject, options(left), round),
    useSearch(subject, options(right), round),
  ] as const;
  const isOver = searches.every((search) => search.isOver);
  const isRunning = running === round && !isOver;

  const step = async (events: number): Promise<void> => {
    await Promise.all(searches.map((search) => search.step(events))).catch((error: Error) => {
      setRunning(undefined);
      notify(sentence(error.message));
    });
  };
  const latestStep = useRef(step);
  latestStep.current = step;
  useEffect(() => {
    let isLive = isRunning;
    const [events, rest] = SPEEDS[speed];
    void (async () => {
      while (isLive)
        await Promise.all([latestStep.current(events), new Promise((resume) => setTimeout(resume, rest))]);
    })();
    return () => void (isLive = false);
  }, [isRunning, speed]);

  const shown = typeof problem === "number" ? problem : description;
  return (
    <div class="stack watch">
      <header>
        <div>
          <h1>MAC or look-ahead?</h1>
          <p class="muted">More inference means fewer guesses, but more work for each.</p>
        </div>
        <div class="even">
          <Select
            label="Problem"
            value={problem}
            options={latest.value ? PROBLEMS : PROBLEMS.toSpliced(1, 1)}
            name={(own) => (typeof own === "number" ? `${own} queens` : (own ?? ""))}
            onChange={setProblem}
          />
          <Select label="Speed" value={speed} options={SPEED_NAMES} onChange={setSpeed} />
        </div>
        <div class="even">
          <Button
            label={isRunning ? "Pause" : "Run"}
            icon={isRunning ? Pause : Play}
            isPrimary
            onClick={isOver ? undefined : () => setRunning(isRunning ? undefined : round)}
          />
          <Button
            label="Step"
            icon={StepForward}
            onClick={isOver || isRunning ? undefined : () => void step(1)}
          />
          <Button label="Reset" icon={RotateCcw} onClick={() => setRestarts(restarts + 1)} />
        </div>
      </header>
      <div class="lanes">
        <Lane name="Left strategy" settings={left} onChange={setLeft} search={searches[0]} shown={shown} />
        <Lane name="Right strategy" settings={right} onChange={setRight} search={searches[1]} shown={shown} />
      </div>
      <p class="muted">
        A struck digit or a cross is a value that inference has just removed. Work counts about one for each
        read of a variable.
      </p>
    </div>
  );
}
