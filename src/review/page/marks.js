
// The marks and the comment. A mark is saved when the TA leaves its field, since "1" may be the start of "11".
// The comment is also saved whenever typing pauses.

const SAVE_AFTER_MS = 400;

/** @type {MarkField[]} */
const markFields = [];

class MarkField extends Field {
  /** @param {{column: string, value: string}} cell */
  constructor({ column, value }) {
    const isComment = column === "comment";
    const name = { comment: "Comment to the student", days_late: "Days late, in place of the LMS's" }[column] ?? column;
    super(name, make(isComment ? "textarea" : "input", { inputMode: isComment ? "text" : "decimal", name: column }), value);
    // `stored` is the cell as the file had it, which may be spelt otherwise than the field's `value`.
    Object.assign(this, { column, stored: value });
    if (this.draft?.was === this.value) this.draft.was = value;
    this.describe();
    this.input.addEventListener("blur", () => document.activeElement !== this.input && this.saveSoon(0));
    if (isComment) this.input.addEventListener("input", () => this.saveSoon(SAVE_AFTER_MS));
  }

  typed() {
    const isNew = !this.draft;
    this.refusal = null;
    super.typed();
    if (isNew && this.draft) keepDraft(Object.assign(this.draft, { was: this.stored }));
    this.describe();
  }

  isUnchanged() {
    return !this.isSaving && super.isUnchanged();
  }

  /** The cell as the server last told it. @returns {string} */
  theirs() {
    return latest.cells.find((it) => it.column === this.input.name)?.value ?? "";
  }

  warning() {
    if (this.draft.attempt !== latest.attempt) return super.warning();
    if (!this.isSaving && this.draft.was !== this.theirs()) return `Not saved. The file now has “${this.theirs()}”.`;
    return this.refusal ?? false;
  }

  remedies() {
    const saveAnyway = () => {
      if (shown.attempt !== latest.attempt) return tell(LOOK_FIRST, true);
      Object.assign(this.draft, { was: this.theirs(), attempt: latest.attempt });
      Object.assign(this, { isOffered: false, refusal: null });
      this.saveSoon(0);
    };
    return [...super.remedies(), !this.refusal && button("", "Save mine", saveAnyway)];
  }

  describe() {
    super.describe("Not saved yet.");
  }

  discard() {
    super.discard();
    this.refusal = null;
    this.reset((this.stored = this.theirs()));
  }

  /** Shows what the file has now, unless the field is in use. */
  follow() {
    if (this.stored === this.theirs() || shown.attempt !== latest.attempt || this.draft) return;
    if (document.activeElement === this.input) say(this.note, [`The file now has “${this.theirs()}”.`], true);
    else this.discard();
  }

  /** @param {number} delay */
  saveSoon(delay) {
    clearTimeout(this.timer);
    // A refusal stands at the field.
    this.timer = setTimeout(() => this.draft && inTurn(() => this.save().catch(() => {}).then(() => look(false))), delay);
  }

  /** Saves the draft. If it cannot, it throws, and the field keeps its text. */
  async save() {
    if (!this.draft || this.isOffered) return;
    const { text, was, attempt } = this.draft;
    const words = `the ${this.column === "comment" ? "comment" : `mark “${this.column}”`} for ${shown.key[0]}`;
    this.isSaving = true;
    try {
      if (this.column === "comment" && [...text].length > shown.longest_comment) {
        throw new Error(`A comment may have ${shown.longest_comment} characters, and this has ${[...text].length}.`);
      }
      const { value } = await act(words, { mark: { key: shown.key, attempt, column: this.column, was, value: text } });
      Object.assign(this, { stored: value, value: text, refusal: null });
      latest.cells.find((it) => it.column === this.column).value = value;
    } catch (error) {
      if (error.status !== 409 && this.input.value === text) {
        this.refusal = `Not saved: ${error.message}`;
        this.input.ariaInvalid = "true";
      }
      if (error.status === 500 || latest.problem) this.saveSoon(RETRY_MS);
      this.describe();
      const isInOtherField = isField(document.activeElement) && document.activeElement !== this.input;
      if (!isInOtherField && error.status === 422) this.note.scrollIntoView({ block: "nearest" });
      throw new Error(`Not saved: ${words}.`);
    } finally {
      this.isSaving = false;
    }
    if (this.input.value === text) {
      this.forget();
      say(this.note, ["Saved."]);
    } else if (this.draft) {
      keepDraft(Object.assign(this.draft, { was: this.stored }));
    } else {
      // It was discarded while it was on its way.
      this.discard();
    }
  }
}

async function saveMarks() {
  for (const field of markFields) await field.save();
}

function marksSection() {
  const rows = shown.cells.map((cell, index) => {
    const field = new MarkField(cell);
    const key = cell.column === "comment" ? "c" : index === 0 ? "m" : "";
    markFields.push(field);
    if (key) field.input.dataset.key = key;
    // Enter goes to the next mark, and from the last one on to the next submission.
    field.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.repeat || (key === "c" && !event.ctrlKey && !event.metaKey)) return;
      field.isOffered = false;
      if (shown.cells[index + 1]?.max != null) return markFields[index + 1].input.select();
      inTurn(async () => {
        await saveMarks().finally(() => look(false));
        await (place?.queue === "marks" ? leadOn() : step(1));
      });
    };
    const label = make("label.row", {}, make("span", {}, key && make("kbd", {}, key), field.name), field.input, cell.max !== null && `/ ${cell.max}`);
    return make("div.mark", {}, label, field.note);
  });
  return make("section", {}, ...rows);
}

addEventListener("beforeunload", (event) => markFields.some((it) => it.draft && !it.isOffered) && event.preventDefault());
