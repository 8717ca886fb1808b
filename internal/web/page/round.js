// A round of Play: its state, which is plain data and is stored. It knows no rule of the game.

import { spoken } from "./notation.js";

export const roundSeconds = 30;
export const hintCost = 2;

// newRound takes a puzzle and the service's answer to it.
export function newRound(puzzle, { target, tiles, distance, proven, solutions: [best] }) {
  return {
    version: 2, puzzle, target, tiles: tiles.map(String),
    way: best?.steps ?? [], // to the target, or else as near as can be
    unreachable: proven && distance !== 0,
    // Each move has the service's step and position. Its places say where each number of that position lies in the
    // row of tiles, and made is the place of its result. It may also be hinted.
    moves: [],
    taps: [], // of a step that is not whole yet; a tile is its place, and a sign is text
    text: "", // typed into the answer box
    queue: [], // what the player has done and the umpire has yet to deal with
    verdict: undefined,
    hints: 0,
    toldAll: false, // a hint gave the last step of the way
    deadline: undefined, // while the clock runs, or has run out
    timeUp: false,
    points: undefined, // the most that an answer in time has earned
    solved: false, // in time
  };
}

// standing gives the position and the places after count moves.
export const standing = (round, count = round.moves.length) => round.moves[count - 1] ?? { position: round.tiles.join(), places: [...round.tiles.keys()] };

const numbersOf = (position) => position.split(",").map((word) => word.replace(/^r|_\d+$/g, ""));

// rowOf gives the tiles as they lie now, with null for a place whose tile is used.
export function rowOf(round) {
  const { position, places } = standing(round);
  const [numbers, words] = [numbersOf(position), position.split(",")];
  return round.tiles.map((_, place) => {
    const i = places.indexOf(place);
    return i < 0 ? null : { number: numbers[i], isResult: words[i].startsWith("r") };
  });
}

export const resultOf = (move) => move?.step.split(" = ")[1];

export const isTile = (tap) => typeof tap === "number";

export const operand = (number) => spoken(/[-/]/.test(number) ? `(${number})` : number);

// written gives taps as they would be typed.
export function written(round, taps) {
  const row = rowOf(round);
  return taps.map((tap) => (isTile(tap) ? operand(row[tap]?.number ?? "") : spoken(tap).replace(/[+−×÷^]/, " $& ").replace("±", "−"))).join("");
}

// takeTapped adds a move of the service's. The result takes the place of the last tile that was tapped.
export function takeTapped(round, { step, position, taps }) {
  const tiles = taps.filter(isTile);
  const made = tiles.at(-1);
  round.moves.push({ step, position, made, places: standing(round).places.filter((place) => place === made || !tiles.includes(place)) });
}

// takeTyped adds a step that the service found legal. The service says what is left but not which tiles went, so this
// empties the places that let the most tiles stay where they lay.
export function takeTyped(round, { step, position }, hinted) {
  const before = standing(round);
  const [old, numbers] = [numbersOf(before.position), numbersOf(position)];
  const unmoved = (some) => some.filter((i, k) => old[i] === numbers[k]).length;
  let kept = [...old.keys()];
  while (kept.length > numbers.length) kept = kept.map((_, k) => kept.toSpliced(k, 1)).reduce((best, next) => (unmoved(next) > unmoved(best) ? next : best));
  const places = kept.map((i) => before.places[i]);
  const results = [...numbers.keys()].filter((k) => numbers[k] === resultOf({ step }));
  round.moves.push({ step, position, places, made: places[results.find((k) => old[kept[k]] !== numbers[k]) ?? results[0]], hinted });
}

// score records what the service's verdict earns, and returns those points. It returns undefined for a late answer,
// and in a game that keeps no score.
export function score(round, { verdict, points }, { late, hinted }) {
  if (hinted && verdict === "correct") round.toldAll = true;
  if (late) return undefined;
  if (verdict === "correct") Object.assign(round, { solved: true, deadline: undefined, timeUp: false });
  if (points === undefined) return undefined;
  const earned = hinted || round.toldAll ? 0 : Math.max(0, points - hintCost * round.hints);
  round.points = Math.max(round.points ?? 0, earned);
  return earned;
}

// setClock starts or stops the clock. One that has run out stays so.
export function setClock(round, running) {
  if (!round.timeUp) round.deadline = running && !round.solved ? Date.now() + roundSeconds * 1000 : undefined;
}
