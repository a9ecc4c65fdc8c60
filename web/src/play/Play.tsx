import type { JSX } from "preact";

import { USUAL, request } from "../files/Kind";
import { opening } from "../files/Opener";
import { go, latest, route } from "../route";
import { games } from "../storage/collection";
import { Button, Pending } from "../ui/controls";
import { type Control, call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { Table } from "./Table";

async function resume(control: Control): Promise<undefined> {
  const puzzle =
    latest.peek() ?? games.sorted[0]?.[0] ?? (await call("generate", [request(USUAL)], control))[0];
  if (!control.signal?.aborted) queueMicrotask(() => go({ screen: "play", puzzle }, { replace: true }));
}

export function Play(): JSX.Element {
  const { puzzle } = route.value;
  const work = useWork(puzzle ? (control) => call("describe", [puzzle], control) : resume, [puzzle]);
  if (puzzle && work.value) {
    latest.value = puzzle;
    return <Table key={puzzle} puzzle={puzzle} description={work.value} />;
  }
  return (
    <div class="stack">
      <h1 class={work.error ? "" : "unseen"}>{work.error ? "This puzzle could not be opened" : "Play"}</h1>
      <Pending work={work} doing="Loading" />
      {work.error && (
        <div class="row">
          <Button label="Open another" isPrimary onClick={() => (opening.value = {})} />
        </div>
      )}
    </div>
  );
}
