
// The marks and the comment, which are saved as they are typed.

/** How long typing has to pause before it is saved, and how long after a failure it is tried again. */
const [SAVE_AFTER_MS, RETRY_AFTER_MS] = [400, 3000];

/**
 * @typedef {object} MarkField
 * @property {string} column
 * @property {HTMLInputElement} input
 * @property {HTMLElement} note
 * @property {string} stored What the file held when it was last seen.
 * @property {string} typed What the field held then.
 */

/** @type {MarkField[]} */
const markFields = [];
let saveTimer = 0;

const unsavedFields = () => markFields.filter((it) => it.input.value !== it.typed);

/** @param {number} delay */
function saveSoon(delay) {
  clearTimeout(saveTimer);
  const save = async () => {
    if (unsavedFields().length === 0) return;
    await saveMarks();
    await refresh();
  };
  saveTimer = setTimeout(() => inTurn(save), delay);
}

/** Saves all that is typed. If it cannot, it throws, and the fields keep their text. */
async function saveMarks() {
  let failure = null;
  for (const field of unsavedFields()) {
    const { column, stored, input, note } = field;
    const value = input.value;
    try {
      Object.assign(field, { stored: await ask("mark", { key: panel.key, column, was: stored, value }), typed: value });
      note.replaceChildren(input.value === value ? "saved" : "…");
      input.ariaInvalid = null;
      tell("Saved.");
    } catch (error) {
      failure = error;
      input.ariaInvalid = "true";
      note.replaceChildren(...(error.status === 409 ? conflictChoices(field, error.theirs) : ["not saved"]));
      if (error.status === 0 || error.status >= 500) saveSoon(RETRY_AFTER_MS);
    }
  }
  if (failure) throw failure;
}

/** @param {MarkField} field @param {string} theirs @returns {(Node|string)[]} */
function conflictChoices(field, theirs) {
  const keep = (value) => {
    Object.assign(field, { stored: theirs, typed: theirs });
    Object.assign(field.input, { value, ariaInvalid: null });
    field.note.replaceChildren();
    tell("");
    saveSoon(0);
  };
  return [`The file now has “${theirs}”. `, button("", "Keep that", () => keep(theirs)), button("", "Save mine", () => keep(field.input.value))];
}

/** Shows what others have typed meanwhile, in the fields that hold nothing unsaved. */
function updateMarks() {
  for (const { column, value } of panel.cells) {
    const field = markFields.find((it) => it.column === column);
    if (field && field.stored !== value && field.input.value === field.typed) {
      field.stored = field.typed = field.input.value = value;
    }
  }
}

function marksSection() {
  const rows = panel.cells.map(({ column, value, max }, index) => {
    const isComment = column === "comment";
    const input = make(isComment ? "textarea" : "input", { value, inputMode: isComment ? "text" : "decimal", name: column });
    const [note, key] = [make("small"), isComment ? "c" : index === 0 ? "m" : ""];
    markFields.push({ column, input, note, stored: value, typed: input.value });
    if (key) input.dataset.key = key;
    input.oninput = () => {
      note.replaceChildren("…");
      saveSoon(SAVE_AFTER_MS);
    };
    // Enter goes to the next mark, and from the last one on to the next submission.
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || (isComment && !event.ctrlKey && !event.metaKey)) return;
      if (panel.cells[index + 1]?.max != null) return markFields[index + 1].input.select();
      inTurn(() => saveMarks().then(() => (place?.queue === "marks" ? leadOn() : step(1))));
    };
    const name = { comment: "Comment to the student", days_late: "Days late, in place of the LMS's" }[column] ?? column;
    const label = make("label.row", {}, make("span", {}, key && make("kbd", {}, key), name), input, max !== null && `/ ${max}`);
    return make("div.mark", {}, label, note);
  });
  return make("section", {}, ...rows);
}

addEventListener("beforeunload", (event) => unsavedFields().length > 0 && event.preventDefault());
