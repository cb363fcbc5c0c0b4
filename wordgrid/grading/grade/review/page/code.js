// A student's file, numbered and highlighted.
"use strict";

const KEYWORDS = `False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`;
const TOKEN = new RegExp(
  [
    /(?<remark>#.*)/,
    /(?<string>("""|''')[^]*?(?:\3|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?)/,
    /(?<number>\b\d[\w.]*)/,
    new RegExp(`\\b(?<keyword>${KEYWORDS.split(/\s+/).join("|")})\\b`),
    /(?<=\b(?:def|class) )(?<defined>\w+)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const MOST_LINES = 3000;

// Return each line as texts and spans. A string may run on over several.
function highlighted(source) {
  const lines = [[]];
  function add(text, kind) {
    text.split("\n").forEach((piece, index) => {
      if (index) lines.push([]);
      if (piece) lines.at(-1).push(kind ? make("span", { className: kind }, piece) : piece);
    });
  }
  let position = 0;
  for (const match of source.matchAll(TOKEN)) {
    add(source.slice(position, match.index));
    add(
      match[0],
      Object.keys(match.groups).find((kind) => match.groups[kind]),
    );
    position = match.index + match[0].length;
  }
  add(source.slice(position));
  return lines;
}

// Return a file, with the lines that the report points at marked.
function fileView(file, marked, onLine) {
  const lines = highlighted(file.text.replace(/\r\n?/g, "\n").replace(/\n$/, ""));
  const rows = lines.slice(0, MOST_LINES).map((pieces, index) => {
    const number = index + 1;
    const isMarked = marked.includes(number);
    // Dragging over a line is for copying it.
    const onclick = () => getSelection().isCollapsed && onLine(number);
    function onkeydown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) rows[index + step]?.focus();
      else if (event.key === "Enter") onLine(number);
      else return;
      event.preventDefault();
    }
    return make(
      "div",
      { className: isMarked ? "line marked" : "line", tabIndex: index ? -1 : 0, onclick, onkeydown },
      make(
        "span",
        { className: "gutter", title: isMarked ? "The report points here" : "" },
        `${isMarked ? "▶ " : ""}${number}`,
      ),
      make("code", {}, pieces),
    );
  });
  const isCut = file.cut || lines.length > MOST_LINES;
  return make(
    "section",
    { className: "file" },
    make("h3", {}, file.name),
    rows,
    isCut
      ? make("p", { className: "cut" }, "Cut here. The whole file is in the folder graded/.")
      : null,
  );
}
