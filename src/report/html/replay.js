// Steps through each replay, by its buttons, its slider or the arrow keys.

/**
 * Wires up one figure.
 * @param {HTMLElement} figure
 * @returns {(steps: number) => void} moves it by some steps
 */
function setUp(figure) {
  const { frames, kinds, mistake } = JSON.parse(figure.dataset.replay);
  const shapes = new Map(kinds);
  const find = (selector) => figure.querySelector(selector);
  const [before, after] = figure.querySelectorAll("svg");
  const slider = find("input");
  const last = frames.length - 1;

  function paint(svg, frame, marked) {
    const symbols = [...frame.cells];
    svg.setAttribute("aria-label", frame.cells);
    [...svg.children].forEach((cell, index) => {
      cell.setAttribute("class", shapes.get(symbols[index]) ?? "round");
      cell.classList.toggle("marked", marked.includes(index));
      cell.querySelector("text").textContent = symbols[index] ?? "";
    });
  }

  function show(wanted) {
    const step = Math.min(Math.max(wanted, 1), last);
    const frame = frames[step];
    paint(before, frames[step - 1], frame.marked);
    paint(after, frame, frame.marked);
    slider.value = step;
    figure.classList.toggle("wrong", step === mistake);
    find(".caption").textContent = frame.caption;
    find("output").textContent = `${step} / ${last}`;
    // Not `disabled`: a button that loses the focus would lose the keyboard user's place.
    find(".back").setAttribute("aria-disabled", step === 1);
    find(".next").setAttribute("aria-disabled", step === last);
    find(".jump")?.setAttribute("aria-disabled", step === mistake);
  }

  const move = (steps) => show(slider.valueAsNumber + steps);
  slider.addEventListener("input", () => move(0));
  find(".back").addEventListener("click", () => move(-1));
  find(".next").addEventListener("click", () => move(1));
  find(".jump")?.addEventListener("click", () => show(mistake));
  find(".controls").hidden = false;
  move(0);

  // Paper shows the step that the page opened on, which is the mistake.
  const opening = slider.valueAsNumber;
  let onScreen = opening;
  addEventListener("beforeprint", () => {
    onScreen = slider.valueAsNumber;
    show(opening);
  });
  addEventListener("afterprint", () => show(onScreen));

  // A click anywhere on the card gives the replay the focus, and with it the arrow keys.
  figure.closest(".failure").addEventListener("click", () => {
    if (document.activeElement === document.body) figure.focus({ preventScroll: true });
  });
  return move;
}

const movers = new Map();
for (const figure of document.querySelectorAll(".replay")) {
  if (figure.querySelector(".controls")) movers.set(figure, setUp(figure));
}

function isInView(figure) {
  const box = figure.getBoundingClientRect();
  return figure.closest("details").open && box.bottom > 0 && box.top < innerHeight;
}

// The keys go to the card that has the focus. Where none has, they go to the first replay in view.
document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!steps || isModified || event.target.closest("input, pre, .lines")) return;
  const card = event.target.closest(".failure");
  const figure = card ? card.querySelector("[open] .replay") : [...movers.keys()].find(isInView);
  if (!movers.has(figure)) return;
  event.preventDefault();
  movers.get(figure)(steps);
});
