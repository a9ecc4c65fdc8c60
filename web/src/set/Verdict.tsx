import type { Answer, Contradiction } from "arcwise";
import type { JSX } from "preact";

import { Pending } from "../ui/controls";
import { graded } from "../ui/words";
import { call } from "../worker/client";
import { type Work, useWork } from "../worker/hooks";
import { objection } from "./draft";

export interface Analysis {
  answer: Work<Answer>;
  candidates: Work<number[][] | null>;
  clash: Work<Contradiction | null>;
}

/** The quick answer comes first, and then what explains it. */
export function useAnalysis(puzzle: string): Analysis {
  const answer = useWork((control) => call("solve", [puzzle], control), [puzzle]);
  const status = answer.value?.status;
  return {
    answer,
    candidates: useWork(
      status === "multiple solutions" ? (control) => call("candidates", [puzzle], control) : undefined,
      [puzzle, status],
    ),
    clash: useWork(
      status === "no solution" ? (control) => call("contradiction", [puzzle], control) : undefined,
      [puzzle, status],
    ),
  };
}

export function Verdict({
  puzzle,
  analysis: { answer, candidates, clash },
  names,
}: {
  puzzle: string;
  analysis: Analysis;
  names: string[];
}): JSX.Element {
  const status = answer.value?.status;
  const grade = useWork(status === "unique" ? (control) => call("rate", [puzzle], control) : undefined, [
    puzzle,
    status,
  ]).value;
  const open = candidates.value?.filter((digits) => digits.length > 1).length;
  return (
    <div class="card verdict" data-status={status} role="status" aria-label="Solutions">
      {answer.error ? (
        <p class="bad">{objection(answer.error)}</p>
      ) : (
        <Pending
          work={answer}
          doing={
            answer.progress?.nodes ? `Solving: ${answer.progress.nodes.toLocaleString()} branches` : "Solving"
          }
        />
      )}
      {status === "unique" && (
        <p>
          <strong class="good">One solution</strong> <span class="muted">{grade && graded(grade)}</span>
        </p>
      )}
      {status === "multiple solutions" && (
        <p>
          <strong>Many solutions</strong>{" "}
          <span class="muted">{open ? `${open} cells are open` : "finding the candidates…"}</span>
        </p>
      )}
      {status === "no solution" && (
        <p>
          <strong class="bad">No solution</strong>{" "}
          <span class="muted">{clash.value ? "These cannot all hold:" : "finding the cause…"}</span>
        </p>
      )}
      {clash.value && (
        <ul class="list">
          {clash.value.clues.length > 0 && (
            <li>What is given in {clash.value.clues.map((cell) => names[cell]).join(", ")}.</li>
          )}
          {clash.value.rules.map(({ text }, index) => (
            <li key={index}>{text}.</li>
          ))}
          {clash.value.clues.length + clash.value.rules.length === 0 && <li>The rules of the whole grid.</li>}
        </ul>
      )}
    </div>
  );
}
