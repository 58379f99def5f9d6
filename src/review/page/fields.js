
// The fields of a submission's page. Whatever is typed in one is a draft until it is saved or discarded.

/** @type {Set<Field>} */
const fields = new Set();

class Field {
  /** @type {?Draft} */
  draft = null;
  /** Whether its draft is from an earlier visit, and the TA has not touched it since. */
  isOffered = false;
  /** What is told at the field. */
  note = make("p.status");

  /**
   * @param {string} name What the TA would call it. No other field of the page has it.
   * @param {HTMLInputElement} input
   * @param {string|number} value What it holds without a draft.
   */
  constructor(name, input, value) {
    Object.assign(this, { name, input });
    this.reset(String(value));
    this.draft = [...drafts.values()].findLast((it) => it.name === name) ?? null;
    if (this.draft?.text === this.value) this.discard();
    if (this.draft) input.value = this.draft.text;
    this.isOffered = Boolean(this.draft);
    input.addEventListener("input", () => this.typed());
    fields.add(this);
    if (this.draft) this.describe();
  }

  /** @param {string} value */
  reset(value) {
    this.input.value = value;
    this.value = this.input.value;
  }

  typed() {
    tell("");
    this.isOffered = false;
    this.input.ariaInvalid = null;
    const { key, attempt, version } = shown;
    this.draft ??= { id: randomId().slice(0, 12), page: ownPage, who: `${key[0]} (${key[1]})`, name: this.name, was: this.value, attempt, version };
    this.draft.text = this.input.value;
    this.isKept = keepDraft(this.draft);
    if (this.isUnchanged()) this.forget();
    this.describe();
  }

  isUnchanged() {
    return this.input.value === this.value;
  }

  /** The draft is saved, or is not wanted. */
  forget() {
    if (this.draft) dropDraft(this.draft);
    Object.assign(this, { draft: null, isOffered: false });
    this.input.ariaInvalid = null;
    say(this.note, []);
  }

  discard() {
    this.forget();
    this.input.value = this.value;
    this.input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** How the work under the draft has changed, if it has. @returns {string|false} */
  warning() {
    if (this.draft.attempt !== latest.attempt) return `You typed this for attempt ${this.draft.attempt}, and attempt ${latest.attempt} counts now.`;
    return this.draft.version !== latest.version && "The decisions about this submission have changed since you typed this.";
  }

  /** The buttons beside a warning. @returns {HTMLElement[]} */
  remedies() {
    return [button("", "Discard", () => this.discard())];
  }

  /** Writes the note, if it has something new to say. @param {string} [plain] For a draft with nothing to warn of. */
  describe(plain = "") {
    const tooLong = this.isKept === false && "This is too long to be kept if you leave the page.";
    const warning = this.draft && (this.warning() || tooLong || (this.isOffered && "You typed this earlier, and it is not saved."));
    if (!warning) say(this.note, [this.draft && plain]);
    else if (this.note.firstChild?.textContent !== warning) say(this.note, [warning, ...this.remedies()], true);
  }
}

/** The drafts whose field is not on the page. */
const strayDrafts = make("section");

/** Brings the notes up to date with what the server has said. */
function showDrafts() {
  for (const field of fields) {
    if (!field.input.isConnected) fields.delete(field);
    else if (field.draft) field.describe();
  }
  const stray = [...drafts.values()].filter((draft) => ![...fields].some((it) => it.draft === draft));
  drawIfChanged(strayDrafts, stray, () => draftRows(stray));
}

/** @param {HTMLElement} target @returns {(event: KeyboardEvent) => void} A handler by which Enter in a field presses `target`. */
const enterPresses = (target) => (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (!event.repeat) target.click();
};

/**
 * Saves a form. Its fields cannot be changed meanwhile, and keep their drafts if it is refused.
 * @param {Field[]} own
 * @param {HTMLElement} note Where a refusal stands.
 * @param {() => Promise<void>} action
 * @param {() => Promise<void>} [then] What follows, if it was saved.
 */
async function submit(own, note, action, then) {
  own.forEach((it) => (it.input.readOnly = true));
  const saveAndClear = async () => {
    await action();
    own.forEach((it) => it.discard());
    if (own.some((it) => it.input === document.activeElement)) document.activeElement.blur();
  };
  await onSeenWork(note, saveAndClear, then);
  own.forEach((it) => (it.input.readOnly = false));
}
