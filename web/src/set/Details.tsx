// All of a draft that is not drawn on the grid.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Draft } from "../storage/records";
import type { History } from "../storage/useHistory";
import { Button, Chips, Field } from "../ui/controls";
import { GLOBALS, told } from "./tools";

const NAMES = Object.keys(GLOBALS) as (keyof typeof GLOBALS)[];

export function Details({
  history: { value: draft, change },
  onAdd,
}: {
  history: History<Draft>;
  onAdd: (term: string) => Promise<boolean>;
}): JSX.Element {
  const [term, setTerm] = useState("");
  const drawn = draft.rules.filter((rule) => !Object.values(GLOBALS).includes(rule));
  return (
    <>
      {drawn.length > 0 && (
        <ul class="card list terms" aria-label="Drawn rules">
          {drawn.toReversed().map((rule) => {
            const [name, details] = told(rule);
            return (
              <li key={rule}>
                <span class="grow">
                  <strong>{name}</strong> <span class="muted">{details}</span>
                </span>
                <Button
                  label={`Remove ${name} ${details}`}
                  icon={Trash2}
                  isTerse
                  onClick={() => change({ rules: draft.rules.filter((own) => own !== rule) })}
                />
              </li>
            );
          })}
        </ul>
      )}
      <div class="card">
        <Chips
          label="The whole grid"
          options={NAMES}
          chosen={NAMES.filter((name) => draft.rules.includes(GLOBALS[name]))}
          onChange={(chosen) => change({ rules: [...chosen.map((name) => GLOBALS[name]), ...drawn] })}
        />
      </div>
      <details class="card">
        <summary>Title, author and other rules</summary>
        <div class="stack">
          <Field label="Title" value={draft.title} onInput={(title) => change({ title })} />
          <Field label="Author" value={draft.author} onInput={(author) => change({ author })} />
          <Field
            label="Rules in your own words"
            lines={3}
            value={draft.ruleset}
            onInput={(ruleset) => change({ ruleset })}
          />
          <Field
            label="Any rule in the notation of ISS, as .CountingCircles~R1C1~R2C5"
            value={term}
            onInput={setTerm}
          />
          <Button
            label="Add this rule"
            onClick={
              term.trim()
                ? () => void onAdd(term.trim()).then((isAdded) => isAdded && setTerm(""))
                : undefined
            }
          />
        </div>
      </details>
    </>
  );
}
