// An expected output beside a printed one, with their differences marked.
"use strict";

function visible(text) {
  const signs = { " ": "·", "\t": "→", "\n": "↵", "\r": "\\r" };
  return text.replace(
    /[\p{C}\p{Z}]/gu,
    (sign) => signs[sign] ?? `\\u{${sign.codePointAt(0).toString(16)}}`,
  );
}

// Return a line with the stretch marked in which it differs from another.
function withDifference(line, other = "") {
  if (line === undefined) return make("i", {}, "(no line)");
  const [own, rival] = [[...line], [...other]];
  const most = Math.min(own.length, rival.length);
  let [start, tail] = [0, 0];
  while (start < most && own[start] === rival[start]) start++;
  while (tail < most - start && own.at(-1 - tail) === rival.at(-1 - tail)) tail++;
  const stop = own.length - tail;
  const part = (from, to) => visible(own.slice(from, to).join(""));
  return [part(0, start), make("mark", {}, part(start, stop)), part(stop)];
}

// The rows are the judge's. Nothing is compared here.
function differenceView(rows) {
  const row = ([our, their, isWrong]) =>
    make(
      "tr",
      { className: isWrong ? "differs" : "" },
      make("td", {}, isWrong ? "≠" : ""),
      (isWrong
        ? [withDifference(our?.[1], their?.[1]), withDifference(their?.[1], our?.[1])]
        : [our[1], their[1]]
      ).map((side) => make("td", {}, side)),
    );
  const headings = ["", "Expected", "Printed"].map((text) => make("th", {}, text));
  return make("table", { className: "difference" }, make("tr", {}, headings), rows.map(row));
}
