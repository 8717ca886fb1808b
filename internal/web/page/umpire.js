// The umpire deals with what the player does, one action after another, and asks the service about every rule.
//
// An action waits in the round's queue until it is dealt with, so a slow server or a reload changes nothing but how
// soon it shows. Each kind of action has a method here, which changes the round only after its last question, and may
// return further actions to take its place. An action is late if the clock had run out when the player acted.

import { Query } from "./query.js";
import { isTile, operand, resultOf, rowOf, score, standing, takeTapped, takeTyped, written } from "./round.js";

const patience = 100; // ms; a shorter wait is not shown
const maxTrimmed = 12; // at time-up; it bounds the questions that a long answer costs

const isLegal = ({ verdict, code, steps }) => (verdict === "correct" || verdict === "wrong_value" || code === "left_over") && steps.every(({ legal }) => legal);

// beginnings yields a text and ever shorter beginnings of it. It takes single numbers and signs off the end, as many
// as trims says, and after that whole lines.
function* beginnings(text, trims) {
  for (let rest = text.trim(); rest !== ""; trims--) {
    yield rest;
    rest = rest.replace(trims > 0 ? /(\d+|.)$/su : /.*$/, "").trim();
  }
}

// progress ranks the readings of a refused answer, so that the player is told of the one they most likely meant. More
// legal steps rank higher. Among equals, a reading that fails on a number that is not there ranks lowest.
function progress({ steps, code }) {
  const fault = steps.at(-1)?.code ?? code;
  return 3 * steps.length + (fault === "not_a_tile" ? 0 : fault === "overused" ? 1 : 2);
}

export class Umpire {
  #round;
  #render;
  #query;
  #board; // the moves that can be tapped from one position
  #busySince;

  constructor(round, render) {
    [this.#round, this.#render, this.#query] = [round, render, new Query(render)];
    this.#work();
  }

  // hear queues an action. If the action at the head of the queue has failed, it is tried again first, unless the
  // service refused it or it is only a hint.
  hear(action) {
    const { queue, timeUp } = this.#round;
    if (this.#query.error) {
      if (this.#query.refusal || queue[0].kind === "hint") queue.shift();
      this.leave();
    }
    queue.push({ late: timeUp, ...action });
    if (this.#busySince === undefined) this.#work();
  }

  // leave abandons the question under way. The queue stays in the round, for the next umpire.
  leave() {
    this.#query.clear();
    this.#busySince = undefined;
  }

  trouble() {
    return this.#query.error || performance.now() - this.#busySince > patience ? this.#query.trouble() : undefined;
  }

  async #work() {
    const { queue } = this.#round;
    this.#busySince = performance.now();
    while (queue.length > 0) {
      const next = await this[queue[0].kind](queue[0]);
      queue.splice(0, 1, ...next ?? []);
      this.#render();
    }
    this.#busySince = undefined;
  }

  // ask puts a question about the position after count moves, or else after all. If the question fails, the promise
  // stays pending until Try again brings an answer.
  #ask(route, count, keys) {
    const puzzle = { ...this.#round.puzzle, tiles: undefined, from: standing(this.#round, count).position };
    return new Promise((resolve) => this.#query.ask(route, { ...puzzle, ...keys }, resolve));
  }

  #judge(count, text) {
    return this.#ask("check", count, { answer: text.replaceAll("\u0305", "~"), notation: "loose", add: "steps" });
  }

  // read judges text as a way on from the last move or, failing that, as a new try. It gives the number of moves that
  // the text follows, with the service's answer.
  async #read(text, { onlyOnwards } = {}) {
    const { moves } = this.#round;
    const readings = [[moves.length, text]];
    if (moves.length > 0 && !onlyOnwards) {
      if (/^\s*[-+−*×x/÷^]/.test(text)) readings.unshift([moves.length, operand(resultOf(moves.at(-1))) + text]);
      readings.push([0, text]);
    }
    let best;
    for (const [follows, reading] of readings) {
      const answer = { ...await this.#judge(follows, reading), follows };
      if (isLegal(answer)) return answer;
      if (!best || progress(answer) > progress(best)) best = answer;
    }
    return best;
  }

  // accept takes the steps of a legal answer, and gives the verdict on it.
  #accept(answer, { late, hinted }) {
    const round = this.#round;
    const { steps, start, follows } = answer;
    if (steps.length > 0 && steps.every(({ position }) => position)) {
      Object.assign(round, { moves: round.moves.slice(0, follows), taps: [] });
      for (const step of steps) takeTyped(round, step, hinted);
    }
    const end = steps.at(-1) ?? start;
    const points = score(round, answer, { late, hinted: hinted || this.#repeatsHint(answer) });
    return { verdict: answer.verdict, reason: answer.reason, points, late, open: !end || end.left.length > 1 || end.solvable };
  }

  // repeatsHint reports whether an answer is only a number that a hint has made.
  #repeatsHint({ steps, value }) {
    return steps.length === 0 && this.#round.moves.some((move) => move.hinted && resultOf(move) === value);
  }

  // boardOf gives a function that looks up a run of taps: the move that it is, and whether it begins a longer one.
  async #boardOf() {
    const { position, places } = standing(this.#round);
    if (this.#board?.position !== position) this.#board = { ...await this.#ask("page/taps"), position };
    const moves = this.#board.moves.map((move) => ({ ...move, taps: move.taps.map((tap) => places[tap] ?? tap) }));
    return (taps) => {
      const begun = moves.filter((move) => taps.every((tap, i) => tap === move.taps[i]));
      return { whole: begun.find((move) => move.taps.length === taps.length), open: begun.some((move) => move.taps.length > taps.length) };
    };
  }

  // split divides the taps of a step within a step. In 4 + √, the 4 + waits for its operand, and √ begins the next move.
  #split() {
    const { taps } = this.#round;
    const waits = taps.length > 2 && !isTile(taps[1]) && !isTile(taps[2]) ? 2 : 0;
    return [taps.slice(0, waits), taps.slice(waits)];
  }

  // play makes a move that was tapped. If it is not legal, the checker says why.
  #play(move, waiting, { late }) {
    const round = this.#round;
    round.taps = move.position ? waiting : [];
    if (!move.position) return [{ kind: "answer", text: move.step, tapped: true, late }];
    takeTapped(round, move);
    return [waiting.length > 0 ? { kind: "tap", key: standing(round).made, late } : { kind: "weigh", quietly: true, late }];
  }

  async tap(action) {
    const round = this.#round;
    const { key } = action;
    const { places, made } = standing(round);
    if (isTile(key) && (round.taps.length === 0 || round.taps.includes(key) || !places.includes(key))) {
      if (places.includes(key)) Object.assign(round, { taps: round.taps.length === 0 ? [key] : [], verdict: undefined });
      return undefined;
    }
    const lookUp = await this.#boardOf();
    const [waiting, begun] = this.#split();
    const { whole, open } = lookUp([...begun, key]);
    const afterSign = begun.length > 0 && !isTile(begun.at(-1));
    round.verdict = undefined;
    if (whole && !open) return this.#play(whole, waiting, action);
    if (open) round.taps.push(key);
    else if (lookUp(begun).whole) return [...this.#play(lookUp(begun).whole, waiting, action), action];
    else if (isTile(key)) round.taps = [key]; // a change of mind
    else if (afterSign && round.taps.length === 2 && lookUp([key]).open) round.taps.push(key);
    else if (afterSign || (begun.length === 0 && made !== undefined)) {
      round.taps = afterSign ? round.taps.slice(0, -1) : [made]; // the sign replaces another, or goes on from the last result
      return [action];
    } else if (begun.length === 0) round.verdict = { advice: "blank" };
    return undefined;
  }

  // check judges the text, or else the taps, or else the last result.
  async check(action) {
    const round = this.#round;
    const { text, late } = action;
    // Taps that the box did not show yet go before the text. A number typed after a tapped tile is a change of mind.
    const startsAfresh = isTile(round.taps.at(-1)) && /^\s*[\p{N}(（.]/u.test(text);
    if (text.trim() !== "") return [{ kind: "answer", text: (startsAfresh ? "" : written(round, round.taps)) + text, late }];
    if (round.taps.length === 1 && isTile(round.taps[0])) return [{ kind: "weigh", number: written(round, round.taps), late }];
    if (round.taps.length === 0 && round.moves.length > 0) return [{ kind: "weigh", late }];
    const [waiting, begun] = this.#split();
    const { whole } = begun.length > 0 ? (await this.#boardOf())(begun) : {};
    if (whole) return [...this.#play(whole, waiting, action), ...whole.position ? [action] : []];
    round.verdict = { advice: "blank" };
    return undefined;
  }

  // weigh scores a number that is at hand. A quiet verdict is shown only if the game can go no further.
  async weigh({ number = resultOf(this.#round.moves.at(-1)), quietly, late }) {
    const isLast = standing(this.#round).places.length === 1; // a root or a factorial may yet save it
    const answer = await this.#ask("check", undefined, { answer: number.replaceAll("\u0305", "~"), add: isLast ? "steps" : undefined });
    const verdict = this.#accept({ ...answer, steps: [] }, { late });
    if (!quietly || !verdict.open || verdict.verdict === "correct") this.#round.verdict = verdict;
  }

  // answer takes text if all of it is legal. Otherwise the text goes back into the box, to be put right.
  async answer({ text, tapped, late }) {
    const round = this.#round;
    const answer = await this.#read(text, { onlyOnwards: tapped });
    if (isLegal(answer)) {
      round.verdict = this.#accept(answer, { late });
      return;
    }
    const refused = answer.steps.find(({ legal }) => !legal);
    round.verdict = { verdict: answer.verdict, reason: (refused ?? answer).reason, refused: refused?.step, text };
    if (!tapped && round.text === "") Object.assign(round, { text, taps: [] });
  }

  // timeUp scores each legal beginning of the unfinished work and each result on the board, as if they had been tapped.
  // The player may still be typing, so the work is taken out of the box only if it is correct.
  async timeUp({ text }) {
    const round = this.#round;
    for (const work of beginnings(text || written(round, round.taps), maxTrimmed)) {
      const answer = await this.#read(work);
      if (answer.verdict === "correct") {
        round.verdict = this.#accept(answer, {});
        if (round.text.startsWith(text)) round.text = "";
        return undefined;
      }
      if (isLegal(answer)) score(round, answer, { hinted: this.#repeatsHint(answer) });
    }
    return rowOf(round).filter((tile) => tile?.isResult).map(({ number }) => ({ kind: "weigh", number, quietly: true }));
  }

  // hint plays the next step. It goes on from the typed lines as far as they are legal, and passes over the rest.
  async hint({ text, late }) {
    const round = this.#round;
    for (const lines of beginnings(text, 0)) {
      const answer = await this.#read(lines);
      if (!isLegal(answer)) continue;
      round.verdict = this.#accept(answer, { late });
      return [{ kind: "hint", text: "", late }];
    }
    if (round.verdict?.verdict === "correct") return undefined;
    const count = round.moves.length;
    const { start } = await this.#judge(count, "");
    if (start.solvable && !start.next && resultOf(round.moves.at(-1)) === String(round.target)) return [{ kind: "weigh", late: late && !round.solved }];
    // Where the service finds no way on, the best solution of the puzzle serves for as long as the player follows it.
    const isOnWay = start.solvable !== true && round.moves.every(({ step }, i) => step === round.way[i]);
    const next = start.next ?? (isOnWay ? round.way[count] : undefined);
    const answer = next && await this.#judge(count, next);
    if (!answer || !isLegal(answer) || answer.steps.length === 0) {
      round.verdict = await this.#whyNoHint(start);
      return undefined;
    }
    round.hints++;
    round.toldAll ||= round.unreachable && count === round.way.length - 1;
    const verdict = this.#accept({ ...answer, follows: count }, { late, hinted: true });
    round.verdict = verdict.verdict === "correct" ? verdict : round.unreachable ? { advice: "unreachable" } : undefined;
    return undefined;
  }

  async #whyNoHint({ solvable, next }) {
    if (solvable && !next) return { advice: "tile" };
    if (this.#round.unreachable) return { advice: "unreachable" };
    if (solvable !== false) return { advice: "none" };
    let step = this.#round.moves.length;
    while (step > 0 && (await this.#judge(step - 1, "")).start.solvable === false) step--;
    return step > 0 ? { advice: "strayed", step } : { advice: "unreachable" };
  }

  undo() {
    const round = this.#round;
    if (round.taps.length === 0) round.moves.pop();
    Object.assign(round, { taps: [], verdict: undefined });
  }
}
