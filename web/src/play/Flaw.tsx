import type { JSX } from "preact";

import { href } from "../route";
import { sentence } from "../ui/words";
import { call } from "../worker/client";
import { useWork } from "../worker/hooks";

/** For a puzzle with no solution or several: the slips in copying it that would explain that. */
export function Flaw({ puzzle, isImpossible }: { puzzle: string; isImpossible: boolean }): JSX.Element {
  const slips = useWork((control) => call("slips", [puzzle], control), [puzzle]).value?.slice(0, 4) ?? [];
  return (
    <section class="card">
      <h2 class="bad">This puzzle has {isImpossible ? "no solution" : "several solutions"}</h2>
      {slips.length > 0 && <p class="muted">Was it copied wrongly? It has just one solution if:</p>}
      <ul class="list">
        {slips.map(({ text, puzzle }) => (
          <li key={text}>
            <a href={href({ screen: "play", puzzle })}>
              {text.startsWith("r") ? `${text}.` : sentence(text)}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
