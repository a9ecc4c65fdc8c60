// A draft as terms, which the package reads.
import type { Description } from "arcwise";

import { go } from "../route";
import { drafts } from "../storage/collection";
import { type Draft, VERSION } from "../storage/records";
import { sentence } from "../ui/words";
import { call } from "../worker/client";
import { cellName } from "./tools";

export function blankDraft(size: number): Draft {
  return {
    version: VERSION,
    updated: 0,
    title: "",
    author: "",
    ruleset: "",
    shape: `.Shape~${size}x${size}`,
    rules: [],
    clues: {},
  };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function startDraft(draft: Draft): void {
  const id = newId();
  drafts.put(id, { ...draft, updated: Date.now() });
  go({ screen: "set", draft: id });
}

export function puzzleOf({ shape, rules, clues }: Pick<Draft, "shape" | "rules" | "clues">): string {
  return [shape, ...rules, ...Object.entries(clues).map(([cell, number]) => `.~${cell}_${number}`)].join("");
}

/** The terms at the top level, each with those that it holds. */
function split(text: string): string[] {
  const terms: string[] = [];
  let depth = 0;
  for (const term of text.trim().split(/(?=\.)/)) {
    terms.push((depth > 0 ? terms.pop() : "") + term);
    depth += Number(/^\.(Or|And|Replicate)\b/.test(term)) - Number(term === ".End");
  }
  return terms;
}

export async function draftOf(
  puzzle: string,
  { title, author, ruleset, cells, lowest }: Description,
): Promise<Draft> {
  const [shape = "", ...terms] = split(await call("write", [puzzle, "iss-text"]));
  const marks = (term: string): string[] =>
    term
      .slice(2)
      .split("~")
      .filter((own) => /_.*_/.test(own))
      .map((own) => `.~${own}`);
  const clues = cells.filter(({ clue }) => clue).map((cell) => [cellName(cell), cell.clue - 1 + lowest]);
  return {
    ...blankDraft(9),
    title: title ?? "",
    author: author ?? "",
    ruleset: ruleset ?? "",
    shape,
    rules: terms.flatMap((term) => (term.startsWith(".~") ? marks(term) : [term])),
    clues: Object.fromEntries(clues),
  };
}

/** Why the package refused a draft, without the place in a text that the setter never sees. */
export function objection({ message }: Error): string {
  return sentence(message.replace(/^line \d+, column \d+: /, ""));
}
