// Package search solves the numbers game: small sets of tiles forward, large
// ones backward.
//
// # Method
//
// A table holds every value that a set of tiles can make. To ask whether a set
// without a table makes something within a window, split it in two, take each
// value a of the smaller part, and ask the larger part for the window that
// x + a, x − a, a − x, x × a, x ÷ a or a ÷ x would need (walk.go, window.go). The
// window around the target narrows as results come in (nearest.go). A set gets
// its table once questions to it have cost as much as the table would
// (table.go). Only values are stored; trees are rebuilt afterwards (trees.go).
//
// Values are 64-bit, and those that overflow are dropped. [game.Puzzle.Fits] shows
// when that loses nothing; other puzzles are refused.
//
// # Zero
//
// The steps 0 × y and 0 ÷ y cannot be undone, as y may be anything. But if a set
// makes 0 that way, it also makes 0 by taking in the tiles of y one at a time:
// by × if that is allowed; otherwise by ÷ for the tiles that are not 0, and by +
// or − for those that are (one of these is allowed, or y itself would be 0). So
// when only values are asked for, "anything" is never needed.
package search
