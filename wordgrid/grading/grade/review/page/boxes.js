// The boxes for one student's style, adjust and comment.
"use strict";

const MOST_SUGGESTIONS = 5;
const LONGEST_COMMENT = 10000;
const PLACE = /^.* line \d+: ?/; // funcs.py line 12:
const ONLY_A_PLACE = /^\S.*\.py(\.txt)? line \d+:\s*$/i;

// Return what counts of a box's text. A line that only names a place is no comment yet.
function written(field, text) {
  if (field !== "comment") return text;
  const lines = text.split("\n");
  return lines.filter((line) => !ONLY_A_PLACE.test(line)).join("\n");
}

// Return the remarks that have been made to anyone, the commonest first.
function earlierRemarks() {
  const uses = new Map();
  for (const person of course.people) {
    for (const line of valueOf(person, "comment").split("\n")) {
      const remark = line.replace(PLACE, "").trim();
      if (remark) uses.set(remark, (uses.get(remark) ?? 0) + 1);
    }
  }
  return [...uses.keys()].sort((one, other) => uses.get(other) - uses.get(one));
}

class Boxes {
  constructor(person) {
    this.person = person;
    this.inputs = {
      style: make("input", { id: "style", inputMode: "decimal", autocomplete: "off" }),
      adjust: make("input", { id: "adjust", autocomplete: "off" }),
      comment: make("textarea", { id: "comment", rows: 3, maxLength: LONGEST_COMMENT }),
    };
    for (const [field, input] of Object.entries(this.inputs)) {
      input.oninput = () => this.change(field, input.value);
      input.onkeydown = (event) => this.press(event, field);
    }
    const { style, adjust, comment } = this.inputs;
    style.disabled = !course.stylePoints || !person.data;
    this.problems = make("p", { id: "problems", role: "alert" });
    this.state = make("p", { id: "state", className: "hint" });
    this.suggestions = make("div", { id: "suggestions" });
    this.element = make(
      "section",
      { className: "panel boxes" },
      make(
        "label",
        {},
        "Style ",
        style,
        course.stylePoints ? ` of ${course.stylePoints}` : " needs --weight style=N",
      ),
      make("label", {}, "Adjust ", adjust),
      this.problems,
      make("label", { className: "wide" }, "Comment", comment),
      this.suggestions,
      this.state,
    );
    this.suggestions.onmousedown = (event) => event.preventDefault(); // It keeps the focus.
    comment.onblur = () => (comment.value = valueOf(person, "comment"));
    this.refresh();
  }

  change(field, text) {
    if (text !== this.inputs[field].value) this.inputs[field].value = text;
    setValue(this.person, field, written(field, text));
    this.refresh();
    showProgress();
  }

  press(event, field) {
    const isDone = event.key === "Enter" && (field !== "comment" || event.ctrlKey || event.metaKey);
    if (isDone && !event.isComposing && !this.problems.textContent) {
      event.preventDefault();
      goToUnmarked();
    }
  }

  focus() {
    const { style, comment } = this.inputs;
    (style.disabled ? comment : style).focus({ preventScroll: true });
    if (!style.disabled) style.select(); // so that typing 2 over 1 is not 12
  }

  // Start a line of the comment, in place of any start that was never gone on with.
  startComment(start) {
    const lines = this.inputs.comment.value.split("\n");
    if (!lines.at(-1).replace(PLACE, "").trim()) lines.pop();
    this.setComment([...lines, start]);
  }

  setComment(lines) {
    const { comment } = this.inputs;
    this.change("comment", lines.join("\n"));
    comment.focus();
    comment.setSelectionRange(comment.value.length, comment.value.length);
    comment.scrollTop = comment.scrollHeight;
  }

  refresh() {
    const { person } = this;
    for (const [field, input] of Object.entries(this.inputs)) {
      if (written(field, input.value) !== valueOf(person, field))
        input.value = valueOf(person, field);
      input.setAttribute("aria-invalid", Boolean(problemWith(person, field)));
    }
    const problems = FIELDS.map((field) => problemWith(person, field)).filter(Boolean);
    this.problems.textContent = problems.length ? `Refused: ${problems.join(" ")}` : "";

    const overruled = FIELDS.filter(
      (field) => person.given[field] && person.given[field].trim() !== valueOf(person, field).trim(),
    );
    this.state.replaceChildren(
      isUnsaved(person) ? "● Not saved yet. " : "",
      "Enter goes to the next unmarked; in the comment, Ctrl+Enter.",
      ...overruled.map((field) =>
        button(`Back to the ${field} that counted: ${person.given[field]}`, () =>
          this.change(field, person.given[field]),
        ),
      ),
    );
    this.suggest();
  }

  // Offer earlier remarks. One that fits what is being typed completes that line.
  suggest() {
    const lines = this.inputs.comment.value.split("\n");
    const place = lines.at(-1).match(PLACE)?.[0] ?? "";
    const typed = lines.at(-1).slice(place.length).trim().toLowerCase();
    const own = new Set(lines.map((line) => line.replace(PLACE, "").trim()));
    const others = earlierRemarks().filter((remark) => !own.has(remark));
    const fitting = others.filter((remark) => remark.toLowerCase().startsWith(typed));
    const use = (remark) =>
      this.setComment(
        fitting.length ? [...lines.slice(0, -1), place + remark] : [...lines, remark],
      );
    const offered = (fitting.length ? fitting : others).slice(0, MOST_SUGGESTIONS);
    this.suggestions.replaceChildren(
      ...offered.map((remark) => button(`+ ${remark}`, () => use(remark))),
    );
  }
}
