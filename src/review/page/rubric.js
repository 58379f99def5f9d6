
// The rubric, which grows while marking.

/** @typedef {{name: string, points: number, text: string, uses: number}} RubricItem */

const lineField = make("input", { type: "number", min: 1, oninput: () => showPickedLine(true), onkeydown: (event) => event.key === "Enter" && lineField.blur() });
lineField.dataset.key = "l";

/** The lines of the student's main file, each with its number. @returns {[HTMLElement, number][]} */
function sourceLines() {
  let number = 0;
  const lines = document.querySelector("section.sources ol.listing")?.children ?? [];
  return [...lines].map((line) => [line, (number = line.value || number + 1)]);
}

/** @param {boolean} scrolls */
function showPickedLine(scrolls) {
  for (const [line, number] of sourceLines()) {
    const isPicked = line.classList.toggle("picked", number === lineField.valueAsNumber);
    if (isPicked && scrolls) line.scrollIntoView({ block: "center" });
  }
}

addEventListener("click", (event) => {
  const picked = sourceLines().find(([line]) => line.contains(event.target));
  if (!picked) return;
  lineField.value = picked[1] === lineField.valueAsNumber ? "" : picked[1];
  showPickedLine(false);
});

/** The places among the decisions at which this submission has the item `name`. @param {string} name */
const placesOf = (name) => panel.decisions.flatMap((it, place) => (it.applies && it.rubric?.[0] === name ? [place] : []));

/** Gives the item, at the picked line if there is one; or takes it back. @param {string} name */
async function toggleItem(name) {
  const line = lineField.valueAsNumber || null;
  const given = placesOf(name).filter((place) => !line || panel.decisions[place].rubric[1] === line);
  lineField.value = "";
  if (given.length > 0) return withdraw(given);
  const { text } = panel.rubric.find((it) => it.name === name);
  await decide([panel], { purpose: `“${text}”`, changes: [{ rubric: name, ...(line && { line }) }], reason: "" });
}

/** A name for `adjustments.toml` that no other item has. @param {string} text @returns {string} */
function nameFor(text) {
  const words = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g) ?? ["item"];
  const [start, taken] = [words.slice(0, 4).join("-").slice(0, 40), panel.rubric.map((it) => it.name)];
  for (let number = 1; ; number++) {
    const name = number === 1 ? start : `${start}-${number}`;
    if (!taken.includes(name)) return name;
  }
}

/** Asks for an item's text and points. A new one is given at once. @param {RubricItem} [item] */
function editItem(item) {
  const text = make("input", { value: item?.text ?? "", required: true });
  const points = make("input", { type: "number", step: "any", value: item?.points ?? -1, required: true });
  const [name, trouble] = [() => item?.name ?? nameFor(text.value), make("p.status", { role: "alert" })];
  const save = (now) =>
    inTurn(async () => {
      const saved = name();
      try {
        await ask("rubric", { name: saved, was: item ? [item.points, item.text] : null, item: now }).catch(showConflict);
      } catch (error) {
        if (item) item = panel.rubric.find((it) => it.name === saved);
        return trouble.replaceChildren(error.message, item ? ` (${item.points}: ${item.text})` : "");
      }
      dialog.close();
      await refresh();
      if (item) tell("Saved, for all who have this item.");
      else await toggleItem(saved);
    });
  const submit = (event) => {
    event.preventDefault();
    save([points.valueAsNumber, text.value]);
  };
  const dialog = showDialog(
    item ? `Change this item. Times given: ${item.uses}` : "A new rubric item",
    make(
      "form",
      { onsubmit: submit },
      make("label.row", {}, "Text for the student", text),
      make("label.row", {}, "Points; a negative number takes some", points),
      make("p.row", {}, make("button", {}, item ? "Save" : "Save and give"), item?.uses === 0 && button("", "Delete", () => save(null))),
    ),
    trouble,
  );
}

/** @returns {HTMLElement[]} */
function rubricRows() {
  return panel.rubric.map((item, index) => {
    const given = placesOf(item.name).map((place) => panel.decisions[place].rubric[1]);
    const lines = given.filter(Boolean).map((line) => ` (line ${line})`).join("");
    const words = `${given.length ? "✓ " : ""}${item.points > 0 ? "+" : ""}${item.points} ${item.text}${lines}`;
    const toggle = button(index < 10 ? `${(index + 1) % 10}` : "", words, () => inTurn(() => toggleItem(item.name)));
    toggle.ariaPressed = given.length > 0;
    return make("p.row.rubric", {}, toggle, button("", "Edit", () => editItem(item)));
  });
}

function rubricControls() {
  const line = make("label.row", {}, make("span", {}, make("kbd", {}, "l"), "Pin to line"), lineField);
  return make("div.row", {}, button("r", "New item", () => editItem()), line);
}
