// One student: their files or one of their cases, beside their boxes and their report.
"use strict";

function filesView(work, boxes) {
  if (!work.files.length) return make("p", {}, "No Python file was handed in.");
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
      " To comment on a line, click it; or press c, the arrows and Enter. ▶ is a line that the report points at.",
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
  const others = work.others[person.id].map((line) => make("li", {}, line));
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
      make("b", {}, "The others earn, before any penalty or adjust:"),
      make("ul", {}, others),
    ],
    make("nav", { className: "cases" }, cases),
  );
}

// Among those who fail a case, each is opened on that case.
function addressInList(person) {
  return addressOf(person, groupOf(listing.group).caseNumber);
}

// Its prose may be wrapped, but not the grids and outputs that it quotes.
function reportView(text) {
  const lines = text.split(/(?<=\n)/);
  const pieces = lines.map((line) =>
    line.startsWith("    ") ? make("span", { className: "quoted" }, line) : line,
  );
  return make("pre", { id: "report" }, pieces);
}

function stepsBetween(person) {
  const step = (label, key, other) =>
    other && make("a", { href: addressInList(other) }, `${label} `, make("kbd", {}, key));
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

// Return the view at once, so that no key is lost. `fillStudentView` adds what must be loaded.
function studentView(person, boxes) {
  const looks = person.looks.map((look) => make("li", {}, look));
  const toLookAt = looks.length > 0 && panel("To look at", make("ul", { id: "looks" }, looks));
  if (!person.data) {
    const absent = make("p", {}, "Nothing was handed in. Any adjust is their whole score.");
    return [stepsBetween(person), absent, boxes.element, toLookAt].filter(Boolean);
  }
  const aside = make("aside", {}, boxes.element, toLookAt);
  const work = make("div", { className: "work" });
  return [stepsBetween(person), make("div", { className: "student" }, aside, work)];
}

async function fillStudentView(view, person, caseNumber, boxes) {
  const work = await load(person.data);
  const name = course.cases[caseNumber];
  const run = name !== undefined && work.runs[name];
  const given = run && (await load("cases"))[caseNumber];
  if (!isCurrent(work.stamp)) return;
  const shown = run ? caseView(person, name, run, given) : filesView(work, boxes);
  view.querySelector(".work").append(make("div", {}, shown));
  view
    .querySelector("aside")
    .append(whatCounted(person, work, caseNumber), panel("Report", reportView(work.reports[person.id])));
  const first = view.querySelector(".differs");
  if (first?.getBoundingClientRect().bottom > innerHeight) first.scrollIntoView({ block: "center" });
}
