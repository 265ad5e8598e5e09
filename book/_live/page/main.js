// Brings a page to life: its experiments as they near the screen, and its cells when they are edited.
import { Experiment } from "./experiment.js";
import { clearing } from "./keeping.js";
import { followLink } from "./links.js";
import { Notebook } from "./notebook.js";
import { Python } from "./python.js";
import { guardTaps } from "./taps.js";

const plan = JSON.parse(document.getElementById("live-plan").textContent);
const elements = [...document.querySelectorAll(".bd-article div.cell")];
const cells = plan.cells.map(cell => ({ ...cell, element: cell.removed ? null : elements.shift() }));

// The book's experiments have a Python of their own, which a reader's code can neither hold up nor break.
const python = new Python(plan);
const titles = [];
const experiments = cells.flatMap(({ element, source }, number) => {
  const frame = element?.matches(".tag_live, .tag_exercise") && element.querySelector(".gl-frame");
  if (!frame) return [];
  // It is known by its title, which outlasts any reordering of the page.
  const title = element.querySelector(".exercise-title")?.textContent.trim() ?? frame.getAttribute("aria-label");
  const twins = titles.filter(other => other === title).length;
  titles.push(title);
  const name = twins ? `${title} ${twins + 1}` : title;
  return [new Experiment(python, number, element, { name, source: frame.dataset.source ?? source })];
});

if (location.protocol === "file:") {
  const words = "A browser will not run experiments from a file. In the book’s folder run “make serve” "
    + "(on Windows, “py -m book._tools.serve”), and open the address that it prints.";
  experiments.forEach(experiment => experiment.show("failed", words));
} else {
  new Notebook(plan, cells);
  if (navigator.connection?.saveData) experiments.forEach(offer);
  else experiments.forEach(startNearScreen);
  guardTaps();
  document.querySelector(".bd-article").append(clearing());
  followLink(experiments);
  addEventListener("hashchange", () => followLink(experiments));
}

function offer(experiment) {
  experiment.show("loading", "This needs to download Python.", experiment.startButton("Start it"));
}

function startNearScreen(experiment) {
  const observer = new IntersectionObserver(entries => {
    if (!entries.some(entry => entry.isIntersecting)) return;
    observer.disconnect();
    experiment.start();
  }, { rootMargin: "150% 0px" });
  observer.observe(experiment.element);
}
