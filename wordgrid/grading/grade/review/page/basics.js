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

// Show a message above the page, or none.
function tell(text) {
  Object.assign(document.getElementById("message"), { textContent: text, hidden: !text });
}

const received = new Map();

// Each file in data/ calls this.
function receive(name, value) {
  received.set(name, value);
}

function load(name) {
  return new Promise((resolve, reject) => {
    if (received.has(name)) return resolve(received.get(name));
    const script = make("script", { src: `data/${name}.js` });
    script.onload = () => resolve(received.get(name));
    script.onerror = () => reject(new Error(`data/${name}.js is missing. Run grade again.`));
    document.head.append(script);
  });
}
