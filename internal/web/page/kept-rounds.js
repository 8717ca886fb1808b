// The latest rounds of Play are kept in the tab, so that Back and a reload lose none.

import { isTile, rowOf, written } from "./round.js";
import { inTab } from "./storage.js";

const slot = inTab("rounds");
const maxKept = 20;

// keptRounds gives the rounds, the latest first.
export const keptRounds = () => (slot.load() ?? []).map((round) => (round.version ? round : fromVersion1(round)));

export const isOf = (puzzle) => (round) => JSON.stringify(round?.puzzle) === JSON.stringify(puzzle);

export const keep = (round) => slot.save([round, ...keptRounds().filter((other) => !isOf(round.puzzle)(other))].slice(0, maxKept));

// A round of version 1 has no key "version". Each of its steps holds the whole row of tiles, and the taps of an
// unfinished step are written into its text.
function fromVersion1({ steps, held, verdict, ...same }) {
  const round = { ...same, version: 2, moves: movesOfVersion1(same, steps), taps: [], queue: [] };
  const taps = [held[0], /[+−×÷^](?= $)/.exec(round.text)?.[0]].filter((tap) => tap !== undefined);
  if (held.length === 1 && isTile(taps[0]) && rowOf(round)[taps[0]] && written(round, taps) === round.text) Object.assign(round, { taps, text: "" });
  // Its verdicts are English sentences, so they are asked for again.
  if (verdict?.advice === "strayed") round.verdict = { ...verdict, step: steps.findIndex(({ solvable }) => solvable === false) + 1 };
  else if (verdict?.verdict) Object.assign(round, { queue: [{ kind: "check", text: round.text, late: verdict.late }], text: "" });
  else if (verdict?.advice !== "late" && verdict?.advice !== "order") round.verdict = verdict;
  return round;
}

function movesOfVersion1({ puzzle, tiles }, steps) {
  const inOrder = puzzle.in_order ?? puzzle.game === "train";
  const begins = new Map(); // for the place of each result, that of the first tile in it
  return steps.map(({ step, row, made, hinted }, i) => {
    const before = steps[i - 1]?.row ?? tiles;
    const used = [...row.keys()].filter((place) => place === made || (row[place] === null && before[place] !== null));
    if (made !== undefined) begins.set(made, Math.min(...used.map((place) => begins.get(place) ?? place)));
    const places = [...row.keys()].filter((place) => row[place] !== null);
    const words = places.map((place) => {
      const passed = inOrder ? places.filter((other) => other >= begins.get(place) && other < place).length : 0;
      return begins.has(place) ? `r${row[place]}${passed ? `_${passed}` : ""}` : row[place];
    });
    return { step, position: words.join(), places, made, hinted };
  });
}
