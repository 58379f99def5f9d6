
// Drafts: what is typed and not saved. They are kept in cookies, the only store that the browser can write without the
// server and that a review on another port can read. `drafts.rs` tells why nobody else can.

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} page
 * @property {string} who
 * @property {string} name That of its field.
 * @property {string} text
 * @property {string} was What the field held before.
 * @property {number} attempt With `version`, the work that it was typed for.
 * @property {string} version
 */

/** A cookie holds 4,096 bytes, and a browser keeps about 150 for a host. */
const [COOKIE_LENGTH, MOST_COOKIES, KEPT_SECONDS] = [3800, 45, 30 * 24 * 3600];

/** The secret that the cookies' names start with, and that is their path. */
let draftsKey = "";
/** By id. @type {Map<string, Draft>} */
const drafts = new Map();
/** How many cookies each draft has. @type {Map<string, number>} */
const cookieCounts = new Map();

/** @returns {Promise<Draft[]>} All that this browser keeps for the folder, from any tab. */
async function readDrafts() {
  const { key, cookies } = await insist("drafts");
  draftsKey = key;
  const parts = new Map();
  for (const [name, value] of cookies) {
    const [, id, index] = name.split(".");
    if (!parts.has(id)) parts.set(id, []);
    parts.get(id)[index] = value;
  }
  return [...parts].flatMap(([id, values]) => {
    cookieCounts.set(id, values.length);
    try {
      return [JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(values.join("")), (it) => it.charCodeAt(0))))];
    } catch {
      // The browser has thrown a part away.
      return [];
    }
  });
}

/** @param {string} id @param {string[]} values */
function writeCookies(id, values) {
  for (let index = 0; index < Math.max(values.length, cookieCounts.get(id) ?? 0); index++) {
    const [value, seconds] = index < values.length ? [values[index], KEPT_SECONDS] : ["", 0];
    document.cookie = `${draftsKey}.${id}.${index}=${value}; Path=/${draftsKey}/; Max-Age=${seconds}; SameSite=Strict`;
  }
  cookieCounts.set(id, values.length);
}

/** @param {Draft} draft @returns {boolean} Whether it is short enough to outlast this page. */
function keepDraft(draft) {
  drafts.set(draft.id, draft);
  const bytes = new TextEncoder().encode(JSON.stringify(draft));
  const values = btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join("")).match(new RegExp(`.{1,${COOKIE_LENGTH}}`, "g"));
  if (values.length <= MOST_COOKIES) writeCookies(draft.id, values);
  return values.length <= MOST_COOKIES;
}

/** @param {Draft} draft */
function dropDraft({ id }) {
  drafts.delete(id);
  writeCookies(id, []);
}

/** @param {Draft[]} list @returns {HTMLElement[]} Each with its text, and the way to its page. */
function draftRows(list) {
  const rows = list.map((draft) => {
    const discard = button("", "Discard", () => {
      dropDraft(draft);
      row.remove();
    });
    const where = make("span", {}, draft.page !== ownPage && link(draft.page, draft.who), ` ${draft.name}`);
    const row = make("div", {}, make("p.row.made", {}, where, discard), make("p.draft.quiet", {}, draft.text));
    return row;
  });
  return rows.length > 0 ? [make("h3", {}, "Typed, and not saved"), ...rows] : [];
}
