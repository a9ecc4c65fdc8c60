import { render } from "preact";
import { registerSW } from "virtual:pwa-register";

import "./ui/base.css";
import { App } from "./App";
import { notify } from "./ui/notices";

const update = registerSW({
  onNeedRefresh: () => notify("A new version is ready.", { label: "Update", run: () => void update() }),
});

render(<App />, document.getElementById("app") ?? document.body);
