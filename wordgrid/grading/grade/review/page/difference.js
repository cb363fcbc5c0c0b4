// The judge's rows: an expected output beside a printed one. Nothing is compared here.
"use strict";

function visible(text) {
  const signs = { " ": "·", "\t": "→", "\n": "\n", "\r": "\\r" };
  return text.replace(
    /[\p{C}\p{Z}]/gu,
    (sign) => signs[sign] ?? `\\u{${sign.codePointAt(0).toString(16)}}`,
  );
}

// Return the two cells of one side: its line's number, and its text.
function sideCells(side, isFaulty) {
  const [number = "", before, within, after] = side ?? [];
  let text = side ? before + within + after : "";
  if (isFaulty && !text) text = make("i", {}, side ? "(blank)" : "(no line)");
  else if (isFaulty) text = [visible(before), make("mark", {}, visible(within)), visible(after)];
  return [make("td", { className: "gutter" }, String(number)), make("td", {}, text)];
}

function rowView([faults, expected, printed]) {
  const isFaulty = faults.length > 0;
  return make(
    "tr",
    { className: isFaulty ? "differs" : "" },
    make("td", { className: "fault" }, faults.join(", ")),
    sideCells(expected, isFaulty),
    sideCells(printed, isFaulty),
  );
}

function differenceView({ file, remark, rows, left_out: leftOut }) {
  const title = make("h3", {}, file || "Output");
  if (remark) return [title, make("p", {}, `It ${remark}.`)];
  const headings = ["", "", "Expected", "", file ? "Written" : "Printed"];
  const table = make(
    "table",
    { className: "difference" },
    make(
      "tr",
      {},
      headings.map((text) => make("th", {}, text)),
    ),
    rows.map(rowView),
  );
  return [
    title,
    make("p", { className: "hint" }, "In a line that differs, · is a space and → a tab."),
    make("div", { className: "wide" }, table),
    leftOut > 0 && make("p", { className: "cut" }, `${counted(leftOut, "line")} left out.`),
  ];
}
