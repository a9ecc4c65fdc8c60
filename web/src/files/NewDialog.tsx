import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { go } from "../route";
import { Button, Dialog, Pending } from "../ui/controls";
import { type Control, call } from "../worker/client";
import { useWork } from "../worker/hooks";
import { type Kind, KindFields, USUAL, request } from "./Kind";

let lastKind = USUAL;

export function NewDialog({ onClose, onType }: { onClose: () => void; onType: () => void }): JSX.Element {
  const [kind, setKind] = useState(lastKind);
  const [order, setOrder] = useState<Kind>();
  const make = async (control: Control): Promise<void> => {
    const [puzzle] = await call("generate", [request((lastKind = kind))], control);
    onClose();
    go({ screen: "play", puzzle });
  };
  const work = useWork(order && make, [order]);
  const { attempts = 0, elapsed = 0 } = work.progress ?? {};
  return (
    <Dialog title="New puzzle" onClose={onClose}>
      <KindFields
        kind={kind}
        onChange={(own) => {
          setKind(own);
          setOrder(undefined);
        }}
      />
      <Pending work={work} doing={`Making it: ${attempts} tried`} />
      {elapsed > 5000 && (
        <p class="muted">Such puzzles are rare, or may not exist. Another level may be quicker.</p>
      )}
      <div class="even">
        <Button label="Type one in" onClick={onType} />
        <Button
          label={work.isBusy ? "Stop" : "Make it"}
          isPrimary
          onClick={() => setOrder(work.isBusy ? undefined : { ...kind })}
        />
      </div>
    </Dialog>
  );
}
