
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

/** The decisions by which this submission has the item `name`. @param {string} name */
const givenAs = (name) => shown.decisions.filter((it) => it.applies && it.rubric?.[0] === name);

/** Where a refusal about the rubric stands. */
const rubricNote = make("p.status", { role: "alert" });

/**
 * @param {string} name
 * @param {string} text
 * @param {?number} line
 * @param {?[number, string]} item The item itself, if it is new.
 */
async function give(name, text, line, item) {
  await save(`“${text}”${line ? ` at line ${line}` : ""}, for ${shown.key[0]}`, { give: { ...workOf(shown), name, line, item } });
  if (lineField.valueAsNumber === line) lineField.value = "";
  showPickedLine(false);
}

/** Gives the item, or moves it to the picked line, or takes it back. @param {RubricItem} item */
function toggleItem({ name, text }) {
  const line = lineField.valueAsNumber || null;
  return onSeenWork(rubricNote, () => {
    const given = givenAs(name);
    const takesBack = given.length > 0 && (!line || given.some((it) => it.rubric[1] === line));
    return takesBack ? withdraw(given.flatMap((it) => it.places), `“${text}”`) : give(name, text, line, null);
  });
}

/** A name for `adjustments.toml` that no other item has. @param {string} text @returns {string} */
function nameFor(text) {
  const words = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g) ?? ["item"];
  const [start, taken] = [words.slice(0, 4).join("-").slice(0, 40), shown.rubric.map((it) => it.name)];
  for (let number = 1; ; number++) {
    const name = number === 1 ? start : `${start}-${number}`;
    if (!taken.includes(name)) return name;
  }
}

/** Asks for an item's text and points. A new one is given at once. @param {RubricItem} [item] */
function editItem(item) {
  const title = item ? `Rubric item ${item.name}` : "New rubric item";
  const text = new Field(`${title}: text`, make("textarea", { rows: 2 }), item?.text ?? "");
  const points = new Field(`${title}: points`, make("input", { type: "number", step: "any" }), item?.points ?? -1);
  const [note, line] = [make("p.status", { role: "alert" }), lineField.valueAsNumber || null];
  const saveAs = (now) =>
    submit([text, points], note, async () => {
      if (now && (!now[1] || Number.isNaN(now[0]))) throw new Error("An item needs a text and a number of points.");
      if (item) await save(`the rubric item “${item.text}”, for all who have it`, { rubric: { name: item.name, was: [item.points, item.text], item: now } });
      else await give(nameFor(now[1]), now[1], line, now);
      dialog.close();
    });
  const saveButton = button("", item ? "Save" : "Save and give", () => saveAs([points.input.valueAsNumber, text.input.value.trim()]));
  const dialog = showDialog(
    item ? `Change this item. Times given: ${item.uses}` : "A new rubric item",
    make(
      "div",
      { onkeydown: enterPresses(saveButton) },
      make("label.row", {}, "Text for the student", text.input),
      text.note,
      make("label.row", {}, "Points; a negative number takes some", points.input),
      points.note,
      make("p.row", {}, saveButton, item?.uses === 0 && button("", "Delete", () => saveAs(null))),
    ),
    note,
  );
  dialog.addEventListener("close", showDrafts);
}

/** The name of the item that each row was last drawn with. @type {string[]} */
const drawnNames = [];

/** @returns {HTMLElement[]} */
function rubricRows() {
  return shown.rubric.map((item, index) => {
    const given = givenAs(item.name).map((it) => it.rubric[1]);
    const lines = given.filter(Boolean).map((line) => ` (line ${line})`).join("");
    const words = `${given.length ? "✓ " : ""}${item.points > 0 ? "+" : ""}${item.points} ${item.text}${lines}`;
    const toggle = button(index < 10 ? `${(index + 1) % 10}` : "", words, () => toggleItem(item));
    if (drawnNames[index] !== item.name) holdUntilSeen(toggle);
    drawnNames[index] = item.name;
    toggle.ariaPressed = given.length > 0;
    return make("p.row.rubric", {}, toggle, button("", "Edit", () => editItem(shown.rubric[index])));
  });
}

function rubricControls() {
  const line = make("label.row", {}, make("span", {}, make("kbd", {}, "l"), "Pin to line"), lineField);
  return make("div.row", {}, button("r", "New item", () => editItem()), line);
}
