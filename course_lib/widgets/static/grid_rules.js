// What strokes do to a grid, and what its lines say of its clues. Nothing here touches the page.
// A grid is an array of strings, and a cell is [row, column].

const [FILLED, EMPTY, UNKNOWN] = "■□?";
const CYCLE = { [UNKNOWN]: FILLED, [FILLED]: EMPTY, [EMPTY]: UNKNOWN };

const same = (a, b) => String(a) === String(b);
const columnsOf = (grid) => [...grid[0]].map((_, c) => grid.map((row) => row[c]).join(""));
const linesOf = (grid) => ({ row: grid, column: columnsOf(grid) });
const runsOf = (line) => (line.match(/■+/g) ?? []).map((run) => run.length);
const reversed = (items) => [...items].reverse();

// Every cell on the way, since a fast pointer jumps over most of them.
function cellsBetween([r0, c0], [r1, c1]) {
  const steps = Math.max(Math.abs(r1 - r0), Math.abs(c1 - c0));
  const along = (from, to, i) => Math.round(from + ((to - from) * i) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, i) => [along(r0, r1, i), along(c0, c1, i)]);
}

// What a pen makes of a cell in each state: used a second time, it rubs out.
const inksOf = (pen, blank) => ({ [FILLED]: pen, [EMPTY]: pen, [UNKNOWN]: pen, [pen]: blank });

// The state of a stroke's first cell chooses the ink for all of them, as in grid.py.
function painted(grid, { cells, inks }) {
  const inside = cells.filter(([r, c]) => grid[r]?.[c]);
  const rows = [...grid];
  const ink = inside.length && inks[grid[inside[0][0]][inside[0][1]]];
  for (const [r, c] of inside) rows[r] = rows[r].slice(0, c) + ink + rows[r].slice(c + 1);
  return rows;
}

// The grid that Python will hold after these moves, as far as that can be told here.
function predicted(grid, moves) {
  const history = [grid];
  for (const move of moves) {
    if (move.action === "stroke") history.push(painted(history.at(-1), move));
    else if (move.action === "undo" && history.length > 1) history.pop();
  }
  return history.at(-1);
}

// How many of a clue's first runs are closed off, with no unknown cell before them.
function settledRuns(clue, line) {
  const known = line.split(UNKNOWN)[0];
  const runs = runsOf(known.slice(0, known.lastIndexOf(EMPTY) + 1));
  const misfit = runs.findIndex((run, i) => run !== clue[i]);
  return misfit < 0 ? runs.length : misfit;
}

// For each number of a clue, whether the player is done with it.
function finishedRuns(clue, line) {
  if (same(clue, runsOf(line))) return (clue.length ? clue : [0]).map(() => true);
  const first = settledRuns(clue, line);
  const last = settledRuns(reversed(clue), reversed(line).join(""));
  return clue.map((_, i) => i < first || i >= clue.length - last);
}
