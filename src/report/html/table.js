// Sorts and filters the table of submissions. Each row is read once, as the page loads.

const body = document.querySelector("#submissions tbody");
const headings = [...document.querySelectorAll("#submissions thead th")];
const ids = ["search", "kind", "assignment", "shown", "printed-filter"];
const [search, kind, assignment, shown, printed] = ids.map((id) => document.getElementById(id));
const controls = [search, kind, assignment];

/** @typedef {{element: HTMLElement, rank: number, cells: string[], name: string, all: string}} Row */
/** @typedef {{column: number, sign: number}} Order */

/**
 * Text without case or accents, so that a name is found however it is typed.
 * @param {string} text
 */
function fold(text) {
  // Capitals, since `ı` and `i` share theirs. Unicode does not take a stroke for an accent.
  const capitals = text.toUpperCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return capitals.replace(/[ØŁĐ]/g, (letter) => ({ Ø: "O", Ł: "L", Đ: "D" })[letter]);
}

// The page is written in the order of the names, so a row's place is its rank by name.
/** @type {Row[]} */
const rows = [...body.rows].map((element, rank) => {
  const cells = [...element.cells].map((cell) => cell.textContent);
  const { ascii, lms, codes } = element.dataset;
  const name = fold([cells[0], ascii, lms].join(" "));
  return { element, rank, cells, name, all: fold([name, codes, ...cells.slice(1, -2), cells.at(-1)].join(" ")) };
});

/** @type {Order} */
let order = { column: 0, sign: 1 };

// The tab remembers the order and the filter, so that any way back to this page finds them again.
const storageKey = `table ${location.pathname}`;

function remember() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify({ order, values: controls.map((it) => it.value) }));
  } catch {
    // The browser keeps nothing for this page. The table works without.
  }
}

/** @returns {{order: Order, values: string[]} | null} */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey));
  } catch {
    return null;
  }
}

function filter() {
  const words = fold(search.value).split(/[\s,;"'‘’“”]+/);
  /** @param {string} text */
  const matches = (text) => words.every((word) => text.includes(word));
  // The findings are searched only if no name or LMS id matches.
  const field = rows.some((row) => matches(row.name)) ? "name" : "all";
  let count = 0;
  for (const row of rows) {
    const isWanted =
      matches(row[field]) &&
      (!kind.value || row.element.classList.contains(kind.value)) &&
      (!assignment.value || row.cells[1] === assignment.value);
    row.element.hidden = !isWanted;
    count += isWanted;
  }
  shown.textContent = `${count} of ${rows.length} shown`;
  const active = [kind, assignment].filter((it) => it.value).map((it) => it.selectedOptions[0].text);
  if (search.value.trim()) active.push(`“${search.value.trim()}”`);
  printed.textContent = active.length ? `Filtered by ${active.join(", ")}: ${shown.textContent}` : "";
  remember();
}

const byText = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * @param {Row} a
 * @param {Row} b
 */
function compare(a, b) {
  const { column, sign } = order;
  const [left, right] = [a.cells[column], b.cells[column]];
  if (column === 0) return sign * (a.rank - b.rank);
  if (!("numeric" in headings[column].dataset)) return sign * byText(left, right);
  // Rows without a score come last, either way.
  return isNaN(left) - isNaN(right) || sign * (left - right);
}

/** @param {Order} wanted */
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
for (const control of controls) control.addEventListener("input", filter);
const remembered = recall();
if (remembered) {
  controls.forEach((control, index) => (control.value = remembered.values[index]));
  // A regrade may have left only one assignment, and so no menu to choose it from.
  if (assignment.hidden) assignment.value = "";
  if (headings[remembered.order.column]) sort(remembered.order);
}
document.querySelector(".filters").hidden = false;
filter();
