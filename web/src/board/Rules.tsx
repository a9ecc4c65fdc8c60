import type { Description } from "arcwise";
import type { JSX } from "preact";

import { Picture } from "./Picture";

/** The setter's words, and the rules that are enforced. */
export function Rules({ description: { ruleset, rules } }: { description: Description }): JSX.Element | null {
  if (!ruleset && !rules.length) return null;
  return (
    <section class="card rules">
      <h2>Rules</h2>
      {ruleset && <p class="prose">{ruleset}</p>}
      <ul class="list">
        {rules.map(({ text, sample }) => (
          <li key={text}>
            {sample && <Picture svg={sample} />} {text}
          </li>
        ))}
      </ul>
    </section>
  );
}
