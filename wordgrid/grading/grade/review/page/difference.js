// An expected output beside a printed one, with their differences marked.
"use strict";

const MOST_COMPARED = 1500; // lines

// Return pairs of an expected line and a printed one. Either may be undefined.
function aligned(ours, theirs, areSame) {
  // shared[i][j] is how many lines ours from i on and theirs from j on have in common.
  const shared = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      shared[i][j] = areSame(ours[i], theirs[j])
        ? shared[i + 1][j + 1] + 1
        : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const pairs = [];
  let [i, j] = [0, 0];
  while (i < ours.length || j < theirs.length) {
    const hasBoth = i < ours.length && j < theirs.length;
    if (hasBoth && (areSame(ours[i], theirs[j]) || shared[i + 1][j + 1] === shared[i][j])) {
      pairs.push([ours[i++], theirs[j++]]);
    } else if (j === theirs.length || (hasBoth && shared[i + 1][j] === shared[i][j])) {
      pairs.push([ours[i++], undefined]);
    } else {
      pairs.push([undefined, theirs[j++]]);
    }
  }
  return pairs;
}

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

function differenceView(expected, printed, ignoresTrailingSpaces) {
  const [ours, theirs] = [expected, printed].map(
    ({ text }) => text.match(/[^\n]*\n|[^\n]+/g) ?? [],
  );
  const judged = new Map(
    [...ours, ...theirs].map((line) => [
      line,
      ignoresTrailingSpaces ? withoutTrailingSpaces(line) : line,
    ]),
  );
  const areSame = (one, other) => judged.get(one) === judged.get(other);
  const pairs = aligned(ours.slice(0, MOST_COMPARED), theirs.slice(0, MOST_COMPARED), areSame);
  const rows = pairs.map(([our, their]) => {
    const isSame = areSame(our, their);
    const sides = isSame ? [our, their] : [withDifference(our, their), withDifference(their, our)];
    return make(
      "tr",
      { className: isSame ? "" : "differs" },
      make("td", {}, isSame ? "" : "≠"),
      sides.map((side) => make("td", {}, side)),
    );
  });
  const isLong = Math.max(ours.length, theirs.length) > MOST_COMPARED;
  return [
    make(
      "p",
      { className: "hint" },
      "In a line that differs, · is a space, → a tab and ↵ the end of the line.",
    ),
    make(
      "table",
      { className: "difference" },
      make(
        "tr",
        {},
        ["", "Expected", "Printed"].map((x) => make("th", {}, x)),
      ),
      rows,
    ),
    isLong
      ? make("p", { className: "cut" }, `Cut here, after ${counted(MOST_COMPARED, "line")}.`)
      : cutNotice({ cut: Math.max(expected.cut, printed.cut) }),
  ];
}

function withoutTrailingSpaces(line) {
  return line.replace(/(?<! ) +(?=\n?$)/, "");
}
