// The whole class: its scores, its mistakes, and a table to sort and filter.
"use strict";

const BINS = 10;
const MOST_MISTAKES = 10;
const COLUMNS = [
  { heading: "Submission", value: (person) => person.name },
  { heading: "Id", value: (person) => person.id },
  { heading: "Score", value: (person) => person.score ?? -1, shown: (person) => person.shown },
  {
    heading: "Style",
    value: (person) => asNumber(valueOf(person, "style") || "-1"),
    shown: (person) => valueOf(person, "style"),
  },
  {
    heading: "Remarks",
    value: (person) => `${isUnsaved(person) ? "(not saved) " : ""}${person.remarks}`,
  },
];
const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;

// How the table stands. Next and previous follow it.
const listing = { column: null, sign: 1, typed: "", group: "" };

// Return the students that an address such as #mistake/2 stands for.
function groupOf(address) {
  const [kind, number] = address.split("/");
  if (kind === "mistake" && course.mistakes[number]) {
    return { title: course.mistakes[number], has: (person) => person.mistakes.includes(+number) };
  }
  if (kind === "score" && number in Array(BINS).fill()) {
    const [from, to] = [+number, +number + 1].map((bin) => (100 * bin) / BINS);
    return { title: `From ${from}% to ${to}%`, has: (person) => binOf(person) === +number };
  }
  if (kind === "slip" && course.slips[number]) {
    const { slip } = course.slips[number];
    return { title: `Those who lose by ${slip}`, has: (person) => person.slips.includes(slip) };
  }
  if (kind === "case" && course.cases[number]) {
    return {
      title: `Those who fail ${course.cases[number]}`,
      has: (person) => person.failed.includes(+number),
      caseNumber: number,
    };
  }
  return { title: "", has: () => true };
}

function binOf({ score, most }) {
  return score !== null && most ? Math.min(Math.floor((score * BINS) / most), BINS - 1) : null;
}

function listed() {
  const typed = listing.typed.trim().toLowerCase();
  const fits = (person) =>
    [person.name, person.id, person.remarks].join(" ").toLowerCase().includes(typed);
  const people = course.people.filter(groupOf(listing.group).has).filter(fits);
  if (!listing.column) return people;
  const { value } = listing.column;
  const compare = (a, b) => (typeof a === "number" ? a - b : inOrder(a, b));
  return people.sort((one, other) => listing.sign * compare(value(one), value(other)));
}

function bar(share, dimension) {
  const element = make("span", { className: "bar" });
  element.style[dimension] = `${100 * share}%`;
  return element;
}

function panel(title, ...children) {
  return make("section", { className: "panel" }, make("h2", {}, title), children);
}

function histogram() {
  const people = course.people.filter((person) => person.score !== null && person.most);
  if (!people.length) return panel("Scores", "There are none.");
  // While only some have their style, points are not comparable, but shares are.
  const isInPoints = people.every((person) => person.most === people[0].most);
  const most = isInPoints ? people[0].most : 100;
  const scores = people.map((person) => (person.score * most) / person.most).sort((a, b) => a - b);
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const counts = Array(BINS).fill(0);
  for (const person of people) counts[binOf(person)]++;
  const brief = (number) => `${+number.toFixed(1)}`;
  const unit = isInPoints ? ` of ${most}` : "%";
  return panel(
    people.some((person) => person.isPending) ? "Scores so far" : "Scores",
    make(
      "p",
      { id: "averages" },
      `Mean ${brief(mean)}${unit}, median ${brief(median)}${unit}, for ${counted(people.length, "student")}`,
    ),
    make(
      "div",
      { className: "histogram" },
      counts.map((count, bin) =>
        make(
          "a",
          { href: `#score/${bin}` },
          make(
            "div",
            { className: "column" },
            String(count || ""),
            bar((0.85 * count) / Math.max(...counts), "height"),
          ),
          `${brief((bin * most) / BINS)}+`,
        ),
      ),
    ),
  );
}

// Return links to some groups of students, each with its size.
function tally(kind, titles) {
  const rows = titles.map((title, number) => {
    const count = course.people.filter(groupOf(`${kind}/${number}`).has).length;
    return make(
      "a",
      { href: `#${kind}/${number}` },
      make("b", {}, String(count)),
      make("span", { className: "track" }, bar(count / course.people.length, "width")),
      make("span", {}, title),
    );
  });
  return rows.length ? make("div", { className: `tally of-${kind}` }, rows) : "There are none.";
}

function slipCosts() {
  const items = course.slips.map(({ slip, students, example, setting }, number) =>
    make(
      "li",
      {},
      make("a", { href: `#slip/${number}` }, `${counted(students, "student")} lost points by ${slip}`),
      example && `; ${example}`,
      make("p", { className: "hint" }, `Its cost is ${setting}`),
    ),
  );
  return items.length > 0 && panel("What slips cost", make("ul", { id: "slips" }, items));
}

function toLookAt() {
  const items = course.people
    .filter((person) => person.looks.length)
    .map((person) =>
      make(
        "li",
        {},
        make("a", { href: addressOf(person) }, person.name),
        `: ${person.looks.join("; ")}`,
      ),
    );
  return panel("To look at", items.length ? make("ul", {}, items) : "Nobody.");
}

function tableOfPeople() {
  const table = make("table", { id: "people" });
  const { title, caseNumber } = groupOf(listing.group);

  function heading(column) {
    const isSorted = listing.column === column;
    const sort = () => {
      Object.assign(listing, { column, sign: isSorted ? -listing.sign : 1 });
      fill();
      table.querySelectorAll("th button")[COLUMNS.indexOf(column)].focus();
    };
    const arrow = listing.sign > 0 ? " ▲" : " ▼";
    return make("th", {}, button(column.heading + (isSorted ? arrow : ""), sort));
  }

  function row(person) {
    const [name, ...others] = COLUMNS.map(({ value, shown = value }) => shown(person));
    const link = make("a", { href: addressOf(person, caseNumber) }, name);
    return make(
      "tr",
      {},
      [link, ...others].map((cell) => make("td", {}, cell)),
    );
  }

  function fill() {
    table.replaceChildren(
      make("thead", {}, make("tr", {}, COLUMNS.map(heading))),
      make("tbody", {}, listed().map(row)),
    );
  }

  const filter = make("input", { type: "search", id: "filter", value: listing.typed });
  filter.oninput = () => {
    listing.typed = filter.value;
    fill();
  };
  fill();
  return panel(
    title || "Students",
    make(
      "p",
      {},
      make("label", {}, "Filter ", filter),
      " ",
      title && make("a", { href: "#" }, "Show the whole class"),
    ),
    table,
  );
}

function classView(address) {
  if (listing.group !== address) listing.typed = "";
  listing.group = address;
  if (groupOf(address).title) return [tableOfPeople()];
  return [
    make(
      "div",
      { className: "panels" },
      histogram(),
      panel("Commonest mistakes", tally("mistake", course.mistakes.slice(0, MOST_MISTAKES))),
      slipCosts(),
      panel(
        "How many fail each case",
        course.doubts.map((doubt) => make("p", { className: "doubt" }, doubt)),
        tally("case", course.cases),
      ),
      toLookAt(),
    ),
    tableOfPeople(),
  ];
}
