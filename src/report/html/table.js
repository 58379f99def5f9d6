"use strict";
// Sorts and filters the table of submissions. Each row is read once, as the page loads.

const body = document.querySelector("#submissions tbody");
const headings = [...document.querySelectorAll("#submissions thead th")];
const [search, kind, assignment, shown] = ["search", "kind", "assignment", "shown"].map((id) =>
  document.getElementById(id),
);

/** Text without case or accents, so that a name is found however it is typed. */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const rows = [...body.rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  return { element, cells, text: fold(cells.join(" ")), kinds: element.dataset.kinds.split(" ") };
});

function filter() {
  const words = fold(search.value).split(/\s+/);
  let count = 0;
  for (const row of rows) {
    const isWanted =
      words.every((word) => row.text.includes(word)) &&
      (!kind.value || row.kinds.includes(kind.value)) &&
      (!assignment.value || row.cells[1] === assignment.value);
    row.element.hidden = !isWanted;
    count += isWanted;
  }
  shown.textContent = `${count} of ${rows.length} shown`;
}

const byText = new Intl.Collator(undefined, { numeric: true }).compare;
// A row without a score comes below every zero.
const points = (text) => (Number.isNaN(Number(text)) ? -1 : Number(text));
const byPoints = (a, b) => points(a) - points(b);

function sort(heading, column) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = "numeric" in heading.dataset ? byPoints : byText;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
  // Emptied first: moving rows one by one inside a long table is many times slower.
  body.replaceChildren();
  body.append(...rows.map((row) => row.element));
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sort(heading, column)));
for (const control of [search, kind, assignment]) control.addEventListener("input", filter);
document.querySelector(".filters").hidden = false;
// A browser restores the filters after a visit to a student's page, and sends no input event.
addEventListener("pageshow", filter);
