import { Activity, FolderOpen, Grid3x3, PenTool, X } from "lucide-preact";
import type { JSX } from "preact";

import { Opener } from "./files/Opener";
import { Play } from "./play/Play";
import { SCREENS, href, route } from "./route";
import { Saved } from "./saved/Saved";
import { Setter } from "./set/Setter";
import { Button } from "./ui/controls";
import { dismiss, notices } from "./ui/notices";
import { Watch } from "./watch/Watch";

const TABS = {
  play: { label: "Play", Icon: Grid3x3, View: Play },
  set: { label: "Set", Icon: PenTool, View: Setter },
  watch: { label: "Watch", Icon: Activity, View: Watch },
  saved: { label: "Saved", Icon: FolderOpen, View: Saved },
};

export function App(): JSX.Element {
  const { screen, isForeign } = route.value;
  const { View } = TABS[screen];
  return (
    <>
      <header class="bar">
        <span class="brand">
          <img src="icon.svg" alt="" width="26" height="26" />
          <span>arcwise</span>
        </span>
        <nav aria-label="Screens">
          {SCREENS.map((name) => {
            const { label, Icon } = TABS[name];
            return (
              <a key={name} href={href({ screen: name })} aria-current={name === screen && "page"}>
                <Icon size={17} aria-hidden /> {label}
              </a>
            );
          })}
        </nav>
      </header>
      <main>
        {isForeign ? <p class="card bad">This link needs a newer version of arcwise.</p> : <View />}
      </main>
      <Opener />
      <div class="notices" role="status">
        {notices.value.map(({ text, action }) => (
          <div key={text} class="notice">
            <span>{text}</span>
            {action && <Button label={action.label} onClick={action.run} />}
            <Button label="Dismiss" icon={X} isTerse onClick={() => dismiss(text)} />
          </div>
        ))}
      </div>
    </>
  );
}
