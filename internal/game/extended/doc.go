// Package extended solves the numbers game under the rules that the other engines
// leave out: powers, roots, factorials, numbers written with several tiles or a
// point, and tiles in a fixed order.
//
// # Method
//
// A set is a choice of tiles; choices that read the same are one set. It makes
// the numbers that its tiles spell (written.go), every x op y over the ways to
// split it in two, and all that roots and factorials turn these into. In a fixed
// order the two parts of a split are a prefix and the rest (set.go).
//
// Forward, a set's values are generated, and kept in a table if they fit
// (forward.go). Backward, a set is asked for one value: for each value of the
// smaller part of a split, the operator is undone and the larger part is asked
// for what is missing (backward.go). A set gets its table once questions to it
// have cost as much as the table would.
//
// The nearest result is looked for backward, at one distance after another. When
// that has cost a fair share of generating every whole result, that is done
// instead (solve.go). Only values are stored; trees are built afterwards (trees.go).
//
// # Negation
//
// With negation a set makes −v whenever it makes v, so its table holds only sizes, and
// fewer moves serve (moves.go). The signs are put back when trees are built: a part's tree
// either ends in a step on signed values, or negates such a tree for the other sign.
//
// # Why it ends, and loses nothing
//
// Roots and factorials use no tile, but cannot go round in a circle. The steps
// √0, √1, 1! and 2! change nothing and are never taken. Of the others, 0! gives 1,
// which is a dead end; a root halves the digits of its operand; and a factorial
// gives a larger number that is no square (by Bertrand's postulate), so that only
// more factorials can follow, up to the bound.
//
// With extras, the bound of 2^53 is a rule of the game, so a value past it is
// rightly dropped. With a fixed order alone there is no such rule; values past
// 2^63 are dropped, and [game.Puzzle.Fits] tells when that is safe.
package extended
