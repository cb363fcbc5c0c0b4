// What has been typed: its draft in the browser, and the CSV that Save gives.
"use strict";

const FIELDS = ["style", "adjust", "comment"];
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)$/;
const MOST_POINTS = 1e9;
const FORMULA = /^'*\s*[-=+@＝＋－＠]/;

// Each draft is { text, saved }: what is in its box, and what was last downloaded.
// A draft outlives a regrade, so every Save holds all that was typed in this browser.
const drafts = new Map();
let canStore = true;

function draftKey(person, field) {
  return JSON.stringify([course.key, person.id, field]);
}

function readDrafts() {
  try {
    const prefix = JSON.stringify([course.key]).slice(0, -1);
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    drafts.clear();
    for (const key of keys) drafts.set(key, JSON.parse(localStorage.getItem(key)));
  } catch {
    loseStorage();
  }
}

// Each box has a key of its own, so two tabs never undo each other's work.
function store(key, draft) {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    loseStorage();
  }
}

function loseStorage() {
  canStore = false;
  tell("This browser keeps no draft, so Save before you close or reload the page.");
}

function valueOf(person, field) {
  return drafts.get(draftKey(person, field))?.text ?? person.roster[field];
}

function setValue(person, field, text) {
  const key = draftKey(person, field);
  const saved = drafts.get(key)?.saved;
  const isAsBefore = saved === undefined && text === person.roster[field];
  store(key, isAsBefore ? null : { text, saved });
}

function asNumber(text) {
  return Number(text.replace(",", "."));
}

// Return why grade would not take what is in a box, or "".
function problemWith(person, field) {
  const text = valueOf(person, field).trim();
  if (!text) {
    return (
      person.roster[field] &&
      `A blank cannot replace the roster's ${field}. Change it, or edit the roster.`
    );
  }
  if (field === "comment") return "";
  if (!NUMBER.test(text) || Math.abs(asNumber(text)) >= MOST_POINTS)
    return `${field} must be a number.`;
  const isOutOfRange = asNumber(text) < 0 || asNumber(text) > course.stylePoints;
  return field === "style" && course.stylePoints && isOutOfRange
    ? `style must be from 0 to ${course.stylePoints}.`
    : "";
}

function isUnsaved(person) {
  return FIELDS.some((field) => {
    const draft = drafts.get(draftKey(person, field));
    return draft && draft.text !== draft.saved;
  });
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

// Download the boxes that were edited. Any other cell is blank, and so replaces nothing.
function save() {
  const rows = [];
  const refused = new Set();
  for (const person of course.people) {
    const cells = FIELDS.map((field) => {
      const key = draftKey(person, field);
      const text = drafts.get(key)?.text;
      if (text === undefined) return "";
      if (problemWith(person, field)) {
        refused.add(person.name);
        return "";
      }
      store(key, { text, saved: text });
      if (!text.trim()) return "";
      return field === "comment" ? textCell(text.trim()) : String(asNumber(text));
    });
    if (cells.some(Boolean)) rows.push([textCell(person.id), ...cells].join(","));
  }
  const leftOut = refused.size ? ` A refused box is left out for ${[...refused].join(", ")}.` : "";
  if (!rows.length) return tell(`There is nothing to save.${leftOut}`);

  const name = `marks-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}.csv`;
  const lines = [["id", ...FIELDS].join(","), ...rows, ""];
  const file = new Blob(["\ufeff", lines.join("\r\n")], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(file), download: name }).click();
  tell(
    `Downloaded ${counted(rows.length, "row")}. Grade again with one more --roster ${name}.${leftOut}`,
  );
}
