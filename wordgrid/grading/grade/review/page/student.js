// One student: their files or one of their cases, beside their boxes and their report.
"use strict";

function filesView(work, boxes) {
  if (!work.files.length) return make("p", {}, "No file could be graded.");
  const views = work.files.map((file) => {
    const marked = work.spots.filter(([name]) => name === file.name).map(([, line]) => line);
    return fileView(file, marked, (line) => boxes.startComment(`${file.name} line ${line}: `));
  });
  const jumps = work.files.map((file, index) =>
    button(file.name, () => views[index].scrollIntoView()),
  );
  const leftOut = `${counted(work.filesLeftOut, "more file")} can be read in the folder graded/.`;
  return [
    make(
      "p",
      { className: "hint" },
      jumps,
      " Click a line to comment on it. ▶ is a line that the report points at.",
    ),
    views,
    work.filesLeftOut > 0 && make("p", { className: "cut" }, leftOut),
  ];
}

function caseView(person, name, run, given) {
  const text = (shown) => [make("pre", {}, shown.text), cutNotice(shown)];
  const part = (title, ...children) => [make("h3", {}, title), children];
  const hasOutputRows = run.comparisons.some((each) => !each.file);
  return panel(
    `${name}: ${run.verdict}`,
    make("a", { href: addressOf(person) }, "Back to the files"),
    given.check && make("p", {}, given.check),
    run.detail && make("pre", {}, run.detail),
    given.arguments && part("Arguments", make("pre", {}, given.arguments)),
    given.input.text && part("Input", text(given.input)),
    given.data.map((file) => make("details", {}, make("summary", {}, file.name), text(file))),
    given.mustFail && make("p", {}, "It must end with an exit status other than 0."),
    given.written.length > 0 && make("p", {}, `It must write ${given.written.join(", ")}.`),
    !hasOutputRows && !given.check && part("Expected output", text(given.expected)),
    run.comparisons.map(differenceView),
  );
}

function whatCounted(person, work, shownCase) {
  const others = work.others.map(([label, points]) =>
    make("li", {}, `${label}: ${points ?? "not marked"}`),
  );
  const cases = course.cases.map((name, number) => {
    const hasFailed = person.failed.includes(number);
    const link = make(
      "a",
      { href: addressOf(person, number), className: hasFailed ? "failed" : "" },
      `${hasFailed ? "✗" : "✓"} ${name}`,
    );
    if (number === shownCase) link.setAttribute("aria-current", "page");
    return name in work.runs && link;
  });
  return make(
    "section",
    { className: "panel", id: "counted" },
    make("p", {}, make("b", {}, "Counted: "), work.counted),
    others.length > 0 && [
      make("b", {}, "The others earn, before any penalty:"),
      make("ul", {}, others),
    ],
    make("nav", { className: "cases" }, cases),
  );
}

function stepsBetween(person) {
  const step = (label, key, other) =>
    other && make("a", { href: addressOf(other) }, `${label} `, make("kbd", {}, key));
  return make(
    "nav",
    { className: "steps" },
    make("h1", {}, person.name),
    make("span", {}, person.id === person.name ? "" : person.id),
    make("b", {}, person.shown),
    make("a", { href: `#${listing.group}` }, "Class ", make("kbd", {}, "b")),
    step("Previous", "p", neighbour(person, -1)),
    step("Next", "n", neighbour(person, 1)),
  );
}

// Return everyone in the table's order, or in their own if the table lacks somebody.
function orderAround(person) {
  const people = listed();
  return !person || people.includes(person) ? people : course.people;
}

function neighbour(person, step) {
  const people = orderAround(person);
  return people[people.indexOf(person) + step];
}

async function studentView(person, caseNumber, boxes) {
  if (!person.data) {
    return [
      stepsBetween(person),
      make("p", {}, "Nothing was handed in. Any adjust is their whole score."),
      boxes.element,
    ];
  }
  const work = await load(person.data);
  const name = course.cases[caseNumber];
  const run = name !== undefined && work.runs[name];
  const shown = run
    ? caseView(person, name, run, (await load("cases"))[caseNumber])
    : filesView(work, boxes);
  const report = make("pre", { id: "report" }, work.reports[person.id]);
  return [
    stepsBetween(person),
    make(
      "div",
      { className: "student" },
      make(
        "aside",
        {},
        boxes.element,
        whatCounted(person, work, caseNumber),
        panel("Report", report),
      ),
      make("div", { className: "work" }, shown),
    ),
  ];
}
