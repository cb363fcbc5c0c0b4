// Building the page, and loading its data.
"use strict";

// What grade wrote of the class. review.js fills it in.
const course = {};

// Return an element. A string among the children is always text, never markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) element.append(child);
  }
  return element;
}

function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

// Return the remark below a text of which only the start is here.
function cutNotice({ cut }) {
  return (
    cut > 0 &&
    make("p", { className: "cut" }, `Cut here: ${counted(cut, "more byte")} are not shown.`)
  );
}

function addressOf(person, caseNumber) {
  const student = `#student/${encodeURIComponent(person.address)}`;
  return caseNumber === undefined ? student : `${student}/case/${caseNumber}`;
}

const MESSAGE_SECONDS = 10;
let messageTimer;

// Show a message for a while, wherever the page is scrolled to.
function tell(text) {
  const message = document.getElementById("message");
  Object.assign(message, { textContent: text, hidden: false });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (message.hidden = true), 1000 * MESSAGE_SECONDS);
}

// Show a message that stays true for as long as the page is open.
function warn(text) {
  Object.assign(document.getElementById("warning"), { textContent: text, hidden: false });
}

const received = new Map();

// Each file in data/ calls this.
function receive(name, value) {
  received.set(name, value);
}

function load(name) {
  return received.has(name) ? Promise.resolve(received.get(name)) : loadAfresh(name);
}

function loadAfresh(name) {
  return new Promise((resolve, reject) => {
    const script = make("script", { src: `data/${name}.js?${performance.now()}` });
    script.onload = () => {
      script.remove();
      resolve(received.get(name));
    };
    script.onerror = () => reject(new Error(`data/${name}.js is missing. Run grade again.`));
    document.head.append(script);
  });
}

// Tell whether some data is from the grading that this page shows. If not, say so.
function isCurrent(stamp) {
  if (stamp !== course.stamp)
    warn("This class has been graded again. Reload the page once that has finished.");
  return stamp === course.stamp;
}
