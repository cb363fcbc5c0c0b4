// What has been typed: its draft in the browser, and the CSV that Save gives.
"use strict";

const FIELDS = ["style", "adjust", "comment"];
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)$/;
const MOST_POINTS = 1e9;
const FORMULA = /^'*\s*[-=+@＝＋－＠]/;
const STORED = "wordgrid draft ";

// Each is { id, field, tag, text, time, isSaved }. It lasts until a regrade has taken it
// in, or has taken in something newer.
const drafts = new Map();
let canStore = true;

// identity.py has the same rule.
function isThisAssignment(tag) {
  const theirs = tag.slice(tag.lastIndexOf("#") + 1).split(".");
  const shared = theirs.filter((print) => course.prints.includes(print));
  return shared.length > Math.min(theirs.length, course.prints.length) / 2;
}

function boxKey(id, field) {
  return JSON.stringify([id, field]);
}

// Each box has a key of its own, so two tabs never undo each other's work.
function storageKey({ tag, id, field }) {
  return STORED + JSON.stringify([tag, id, field]);
}

function readDrafts() {
  const people = new Map(course.people.map((person) => [person.id, person]));
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORED));
    const stored = keys.map((key) => JSON.parse(localStorage.getItem(key)));
    const own = stored.filter((draft) => people.has(draft.id) && isThisAssignment(draft.tag));
    drafts.clear();
    for (const draft of own.sort((one, other) => (one.time < other.time ? -1 : 1))) {
      if (isTakenIn(draft, people.get(draft.id))) localStorage.removeItem(storageKey(draft));
      else drafts.set(boxKey(draft.id, draft.field), draft);
    }
  } catch {
    loseStorage();
  }
}

function isTakenIn({ field, text, time, isSaved }, person) {
  const isInRoster = isSaved && text && text === person.given[field] && !person.times[field];
  return time <= (person.times[field] ?? "") || Boolean(isInRoster);
}

function store(draft) {
  drafts.set(boxKey(draft.id, draft.field), draft);
  try {
    localStorage.setItem(storageKey(draft), JSON.stringify(draft));
  } catch {
    loseStorage();
  }
}

function loseStorage() {
  canStore = false;
  warn("This browser keeps no draft, so Save before you close or reload the page.");
}

function draftOf(person, field) {
  return drafts.get(boxKey(person.id, field));
}

function valueOf(person, field) {
  return draftOf(person, field)?.text ?? person.given[field];
}

function setValue(person, field, text) {
  if (text === valueOf(person, field)) return;
  // A correction is newer than what it corrects, even by a clock that is slow.
  const earlier = Date.parse(draftOf(person, field)?.time ?? person.times[field]) || 0;
  const time = new Date(Math.max(Date.now(), earlier + 1)).toISOString();
  store({ id: person.id, field, tag: course.tag, text, time, isSaved: false });
}

function asNumber(text) {
  return Number(text.replace(",", "."));
}

// Return why grade would not take what is in a box, or "".
function problemWith(person, field) {
  const text = valueOf(person, field).trim();
  if (!text || field === "comment") return "";
  if (!NUMBER.test(text) || Math.abs(asNumber(text)) >= MOST_POINTS)
    return `${field} must be a number.`;
  const isOutOfRange = asNumber(text) < 0 || asNumber(text) > course.stylePoints;
  return field === "style" && course.stylePoints && isOutOfRange
    ? `style must be from 0 to ${course.stylePoints}.`
    : "";
}

function isUnsaved(person) {
  return FIELDS.some((field) => draftOf(person, field)?.isSaved === false);
}

// With points for style, a student is marked once they have those. Otherwise anything will do.
function isUnmarked(person) {
  if (!person.data) return false;
  if (!course.stylePoints) return FIELDS.every((field) => !valueOf(person, field).trim());
  return !valueOf(person, "style").trim() || Boolean(problemWith(person, "style"));
}

// Return a cell that no spreadsheet will take for a formula.
function textCell(text) {
  return `"${(FORMULA.test(text) ? "'" : "") + text.replaceAll('"', '""')}"`;
}

// Return the latest edit of a box that grade would take, from here or from a saved file.
function editOf(person, field) {
  const draft = draftOf(person, field);
  if (draft && !problemWith(person, field)) return draft;
  return field in person.times && { text: person.given[field], time: person.times[field] };
}

function savedRow(person, edits) {
  const values = edits.map((edit, index) => {
    if (!edit || !edit.text.trim()) return "";
    return FIELDS[index] === "comment" ? textCell(edit.text) : String(asNumber(edit.text));
  });
  // With a word before it, a spreadsheet leaves a time as it is.
  const times = edits.map((edit) => (edit && edit.time ? `at ${edit.time}` : ""));
  return [textCell(person.id), ...values, ...times, textCell(course.tag)].join(",");
}

// Download every edit that the page knows, each with the time at which it was made.
function save() {
  const rows = [];
  const refused = new Set();
  for (const person of course.people) {
    const edits = FIELDS.map((field) => editOf(person, field));
    if (edits.some(Boolean)) rows.push(savedRow(person, edits));
    for (const field of FIELDS) {
      const draft = draftOf(person, field);
      if (draft && problemWith(person, field)) refused.add(person.name);
      else if (draft) store({ ...draft, isSaved: true });
    }
  }
  const leftOut = refused.size ? ` A refused box is left out for ${[...refused].join(", ")}.` : "";
  if (!rows.length) return tell(`There is nothing to save.${leftOut}`);

  const which = course.name.replace(/[^\p{L}\p{N}]+/gu, "-");
  const name = `marks-${which}-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}.csv`;
  const header = ["id", ...FIELDS, ...FIELDS.map((field) => `${field}_time`), "assignment"];
  const lines = [header.join(","), ...rows, ""];
  const file = new Blob(["\ufeff", lines.join("\r\n")], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(file), download: name }).click();
  tell(
    `Downloaded ${counted(rows.length, "row")}. Grade again with one more --roster ${name}.${leftOut}`,
  );
}
