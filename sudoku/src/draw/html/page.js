"use strict";
const items = [...document.querySelectorAll("li")];
const groups = [...document.querySelectorAll("g[data-first]")];
const [back, next, hard, slider, now] = ["back", "next", "hard", "slider", "now"].map((id) => document.getElementById(id));
const last = items.length - 1;
let current = 0;

function show(wanted) {
  items[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, wanted));
  const item = items[current];
  item.setAttribute("aria-current", "step");
  item.parentNode.scrollTop = item.offsetTop - item.parentNode.clientHeight / 2;
  for (const group of groups) {
    const isShown = group.dataset.first <= current && current <= group.dataset.last;
    group.setAttribute("display", isShown ? "inline" : "none");
  }
  const heading = document.createElement("h2");
  heading.append(current < last ? `${current + 1}. ` : "", ...item.firstChild.cloneNode(true).childNodes);
  now.replaceChildren(heading, item.lastChild.cloneNode(true));
  slider.value = current;
  back.setAttribute("aria-disabled", current === 0);
  next.setAttribute("aria-disabled", current === last);
  hard.setAttribute("aria-disabled", hardStep(1) === current);
  // The address names the step, so that a link can point at one.
  if (linkedStep() !== current) location.replace(`#${current + 1}`);
}

/** The nearest step in this direction that needs pencil marks, or else the current one. */
function hardStep(direction) {
  for (let index = current + direction; items[index]; index += direction) {
    if (items[index].classList.contains("hard")) return index;
  }
  return current;
}

function linkedStep() {
  return (parseInt(location.hash.slice(1), 10) || 1) - 1;
}

const keys = {
  ArrowLeft: () => current - 1,
  ArrowRight: () => current + 1,
  PageUp: () => hardStep(-1),
  PageDown: () => hardStep(1),
  Home: () => 0,
  End: () => last,
};

document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(keys[event.key]());
});
back.onclick = () => show(current - 1);
next.onclick = () => show(current + 1);
hard.onclick = () => show(hardStep(1));
slider.oninput = () => show(slider.valueAsNumber);
items.forEach((item, index) => (item.firstChild.onclick = () => show(index)));
window.onhashchange = () => show(linkedStep());
document.body.classList.add("scripted");
show(linkedStep());
