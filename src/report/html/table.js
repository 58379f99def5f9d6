// Sorts and filters the table of submissions. Each row is read once, as the page loads.

const body = document.querySelector("#submissions tbody");
const headings = [...document.querySelectorAll("#submissions thead th")];
const ids = ["search", "kind", "assignment", "shown", "printed-filter"];
const [search, kind, assignment, shown, printed] = ids.map((id) => document.getElementById(id));

/** Text without case or accents, so that a name is found however it is typed. */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The page is written in the order of the names, so a row's place is its rank by name.
const rows = [...body.rows].map((element, rank) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  return { element, rank, cells, text: fold([...cells, element.dataset.ascii].join(" ")) };
});

function filter() {
  const words = fold(search.value).split(/\s+/);
  let count = 0;
  for (const row of rows) {
    const isWanted =
      words.every((word) => row.text.includes(word)) &&
      (!kind.value || row.element.classList.contains(kind.value)) &&
      (!assignment.value || row.cells[1] === assignment.value);
    row.element.hidden = !isWanted;
    count += isWanted;
  }
  shown.textContent = `${count} of ${rows.length} shown`;
  const active = [kind, assignment].filter((it) => it.value).map((it) => it.selectedOptions[0].text);
  if (search.value.trim()) active.push(`“${search.value.trim()}”`);
  printed.textContent = active.length ? `Filtered by ${active.join(", ")}: ${shown.textContent}` : "";
}

const byText = new Intl.Collator(undefined, { numeric: true }).compare;
let order = { column: 0, sign: 1 };

function compare(a, b) {
  const { column, sign } = order;
  const [left, right] = [a.cells[column], b.cells[column]];
  if (column === 0) return sign * (a.rank - b.rank);
  if (!("numeric" in headings[column].dataset)) return sign * byText(left, right);
  // Rows without a score come last, either way.
  return isNaN(left) - isNaN(right) || sign * (left - right);
}

// The order is kept in the browser's history, so that Back finds it again.
const remember = () => history.replaceState(order, "");

function sort(wanted) {
  order = wanted;
  remember();
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[order.column].setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
  rows.sort((a, b) => compare(a, b) || a.rank - b.rank);
  // Emptied first: moving rows one by one inside a long table is many times slower.
  body.replaceChildren();
  body.append(...rows.map((row) => row.element));
}

headings.forEach((heading, column) =>
  heading.addEventListener("click", () => sort({ column, sign: column === order.column ? -order.sign : 1 })),
);
if (headings[history.state?.column]) sort(history.state);
addEventListener("hashchange", remember);
for (const control of [search, kind, assignment]) control.addEventListener("input", filter);
document.querySelector(".filters").hidden = false;
// A browser restores the filters after a visit to another page, and sends no input event.
addEventListener("pageshow", filter);
