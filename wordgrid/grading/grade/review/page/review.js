// Which view an address stands for, and the keys and buttons that lead between them.
"use strict";

const STUDENT_ADDRESS = /^student\/(?<who>[^/]*)(\/case\/(?<number>\d+))?$/;

let boxes = null; // of the student who is shown
let shownAddress = null;

function show() {
  const address = location.hash.slice(1);
  if (address === shownAddress) return;
  shownAddress = address;
  const { who, number } = address.match(STUDENT_ADDRESS)?.groups ?? {};
  const person = course.people.find((each) => addressOf(each) === `#student/${who}`);
  boxes = person && new Boxes(person);
  const stranger = who && !person && make("p", { className: "doubt" }, "That student is not in this class.");
  const view = make("div", {}, stranger || null, person ? studentView(person, boxes) : classView(address));
  document.getElementById("view").replaceChildren(view);
  document.title = `${person?.name ?? "Review"}: ${course.title}`;
  scrollTo(0, 0);
  if (person?.data) fillStudentView(view, person, number && +number, boxes);
  checkIsCurrent();
}

async function checkIsCurrent() {
  isCurrent(await loadAfresh("stamp"));
}

// It does not wait for the browser's event, so the next key goes to the new view.
function goTo(address) {
  location.hash = address;
  show();
}

function showProgress() {
  const present = course.people.filter((person) => person.data);
  const unsaved = course.people.filter(isUnsaved).length;
  document.getElementById("progress").textContent =
    `${present.filter(isUnmarked).length} of ${present.length} left to mark`;
  document.getElementById("save").textContent = unsaved ? `Save (● ${unsaved} not saved)` : "Save";
}

function goToUnmarked() {
  const people = orderAround(boxes?.person);
  const start = people.indexOf(boxes?.person) + 1;
  const next = [...people.slice(start), ...people.slice(0, start)].find(isUnmarked);
  if (!next) return tell("Nobody in this list is left to mark.");
  if (next !== boxes?.person) goTo(addressInList(next));
  boxes.focus();
}

function goBy(step) {
  const other = boxes ? neighbour(boxes.person, step) : listed()[0];
  if (other) goTo(addressInList(other));
}

function saveAndShow() {
  save();
  showProgress();
  boxes?.refresh();
}

const KEYS = {
  n: () => goBy(1),
  p: () => goBy(-1),
  b: () => goTo(boxes ? listing.group : ""),
  u: goToUnmarked,
  s: () => boxes?.focus(),
  c: () => (document.querySelector(".line.marked") ?? document.querySelector(".line"))?.focus(),
};

function press(event) {
  const isTyping = event.target.matches("input, textarea");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) saveAndShow();
  else if (event.key === "Escape" && isTyping) event.target.blur();
  else if (!isTyping && !hasModifier && event.key in KEYS) KEYS[event.key]();
  else return;
  event.preventDefault();
}

async function start() {
  Object.assign(course, await load("class"));
  const taken = new Set();
  for (const person of course.people) {
    person.address = person.id.replace(/\p{Cs}/gu, "_");
    while (taken.has(person.address)) person.address += "_";
    taken.add(person.address);
  }
  readDrafts();
  document.getElementById("title").textContent = course.title;
  document.getElementById("unmarked").onclick = goToUnmarked;
  document.getElementById("save").onclick = saveAndShow;
  addEventListener("hashchange", show);
  addEventListener("focus", checkIsCurrent);
  addEventListener("keydown", press);
  addEventListener("storage", () => {
    readDrafts(); // Another tab has changed them.
    boxes?.refresh();
    showProgress();
  });
  addEventListener("beforeunload", (event) => {
    if (!canStore && course.people.some(isUnsaved)) event.preventDefault();
  });
  showProgress();
  show();
}

addEventListener("unhandledrejection", (event) => tell(event.reason.message));
start();
