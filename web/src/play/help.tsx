// The cards that help a player. Each shows its part on the board for as long as it is open.
import type { Mistake, Position, Step } from "arcwise";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Button, Pending } from "../ui/controls";
import { call } from "../worker/client";
import { useConnection, useWork } from "../worker/hooks";

export interface Overlay {
  diagram?: string;
  solution?: number[];
  look?: number[];
  wrong?: number[];
}

interface Props {
  puzzle: string;
  position: Position;
  onShow: (overlay: Overlay) => void;
}

function useOverlay({ onShow }: Props, overlay: Overlay, inputs: unknown[]): void {
  useLayoutEffect(() => {
    onShow(overlay);
    return () => onShow({});
  }, inputs);
}

function Mistakes({ wrong = [] }: { wrong?: Mistake[] }): JSX.Element {
  return (
    <>
      {wrong.map(({ cell, text }) => (
        <p key={cell} class="bad">
          {text}
        </p>
      ))}
    </>
  );
}

function Heading({ step }: { step: Step }): JSX.Element {
  return (
    <p>
      <strong>{step.title}</strong> <span class="muted">{step.rating?.toFixed(1)}</span>
    </p>
  );
}

/** The numbered lines of a chain keep their indent when they wrap. */
function Reasoning({ text }: { text: string }): JSX.Element {
  const line = (own: string, index: number): JSX.Element => {
    const lead = /^ *(\d+\. )?/.exec(own)?.[0] ?? "";
    return (
      <p key={index} class="reason" style={{ "--lead": lead.length }}>
        <span>{lead.trim()}</span> {own.slice(lead.length)}
      </p>
    );
  };
  return <div>{text.split("\n").map(line)}</div>;
}

export function Check(props: Props): JSX.Element {
  const work = useWork((control) => call("mistakes", [props.puzzle, props.position], control), []);
  useOverlay(props, { wrong: work.value?.map(({ cell }) => cell) }, [work.value]);
  return (
    <>
      <Pending work={work} doing="Checking" />
      <Mistakes wrong={work.value} />
      {work.value?.length === 0 && <p class="good">Everything is right so far.</p>}
    </>
  );
}

export function Solution(props: Props): JSX.Element {
  const work = useWork((control) => call("solve", [props.puzzle], control), []);
  useOverlay(props, { solution: work.value?.digits ?? undefined }, [work.value]);
  const words = {
    unique: "This is the only solution. Your own entries are kept.",
    "multiple solutions": "This is one of several solutions.",
    "no solution": "There is no solution.",
  };
  return work.value ? <p>{words[work.value.status]}</p> : <Pending work={work} doing="Solving" />;
}

const DEGREES = ["Which technique?", "Show the step"];

export function Hint(
  props: Props & { onApply: (step: Step, marks: number[][]) => void; onFurther: () => void },
): JSX.Element {
  const [degree, setDegree] = useState(0);
  const work = useWork((control) => call("hint", [props.puzzle, props.position], control), []);
  const { wrong, next } = work.value ?? {};
  const more = DEGREES[degree];
  useOverlay(
    props,
    { wrong: wrong?.map(({ cell }) => cell), look: next?.step.cells, diagram: more ? undefined : next?.svg },
    [work.value, degree],
  );
  if (!work.value) return <Pending work={work} doing="Looking" />;
  if (!next) return wrong?.length ? <Mistakes wrong={wrong} /> : <p>No technique applies here.</p>;
  const { step, marks } = next;
  return (
    <>
      {degree > 0 && <Heading step={step} />}
      <Reasoning text={more ? step.nudge : step.text} />
      <div class="even">
        <Button
          label={more ?? "Apply"}
          isPrimary
          onClick={() => (more ? setDegree(degree + 1) : props.onApply(step, marks))}
        />
        {!more && !step.place.length && <Button label="To the next digit" onClick={props.onFurther} />}
      </div>
    </>
  );
}

export function Walk(props: Props & { reach: "digit" | "end" }): JSX.Element {
  const [index, setIndex] = useState(0);
  const connection = useConnection([]);
  const work = useWork(() => connection.call("openPath", [props.puzzle, props.position, props.reach]), []);
  const { wrong, steps = [] } = work.value ?? {};
  const step = steps[index];
  const diagram = useWork(step && (() => connection.call("drawStep", [index])), [step]).last;
  useOverlay(props, { wrong: wrong?.map(({ cell }) => cell), diagram }, [work.value, diagram]);
  if (!work.value) return <Pending work={work} doing="Finding the path" />;
  if (!step) return wrong?.length ? <Mistakes wrong={wrong} /> : <p>No technique applies here.</p>;
  const to = (other: number): (() => void) | undefined => steps[other] && (() => setIndex(other));
  return (
    <>
      <div class="row">
        <Button label="Previous step" icon={ChevronLeft} isTerse onClick={to(index - 1)} />
        <input
          class="grow"
          type="range"
          aria-label="Step"
          min={1}
          max={steps.length}
          value={index + 1}
          onInput={(event) => setIndex(event.currentTarget.valueAsNumber - 1)}
        />
        <Button label="Next step" icon={ChevronRight} isTerse onClick={to(index + 1)} />
        <span class="muted">
          {index + 1} of {steps.length}
        </span>
      </div>
      <Heading step={step} />
      <Reasoning text={step.text} />
    </>
  );
}
