package moves

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
)

// A Goal is what stays the same from one position to the next.
type Goal struct {
	Target expr.Value
	Rules  expr.Rules
}

// Open returns the goal of a puzzle, and the position that a text holds or else that of the puzzle's tiles.
func Open(p *game.Puzzle, from string) (g Goal, position Position, err error) {
	if position = Start(p.Tiles); from != "" {
		position, err = Parse(from, p.Rules)
	}
	return Goal{p.Target, p.Rules}, position, err
}

// MaxSearched is the most numbers in a position that is searched. It keeps a search with the four
// operators to milliseconds.
const MaxSearched = 6

// Made reports whether the game is won: the target is at hand, and nothing else is if all must be used.
func (g Goal) Made(p Position) bool {
	return (len(p) == 1 || !g.Rules.UseAll) && slices.ContainsFunc(p, func(n Number) bool { return n.Value == g.Target })
}

// WayOn returns the best solution from a position of up to [MaxSearched] numbers, or nil if there is none.
// An error is that of ctx, or a limit of the solver.
func (g Goal) WayOn(ctx context.Context, p Position) (best *expr.Node, err error) {
	for _, set := range g.appendHands(make([]uint, 0, 1), p) {
		puzzle := game.Puzzle{Target: g.Target, Rules: g.Rules, Exact: true, Tiles: make([]expr.Value, 0, len(p))}
		for ; set != 0; set &= set - 1 {
			n := p[bits.TrailingZeros(set)]
			if n.Result {
				puzzle.Results |= 1 << len(puzzle.Tiles)
			}
			puzzle.Tiles = append(puzzle.Tiles, n.Value)
		}
		switch tree, err := solve.Best(ctx, puzzle); {
		case errors.Is(err, solve.ErrNone):
		case err != nil:
			return nil, err
		case best == nil || expr.Compare(tree, best) < 0:
			best = tree
		}
	}
	return best, nil
}

// appendHands appends the largest sets of numbers that can stand in one solution, with a bit for each place.
// That is the whole position, unless a result has passed a number: then only one of the two can be used.
func (g Goal) appendHands(hands []uint, p Position) []uint {
	all := uint(1)<<len(p) - 1
	for set := all; set > 0; set-- {
		if p.inSequence(set) && !slices.ContainsFunc(hands, func(larger uint) bool { return set&^larger == 0 }) {
			hands = append(hands, set)
		}
		if g.Rules.UseAll || len(hands) > 0 && hands[0] == all {
			break
		}
	}
	return hands
}

// inSequence reports whether each number of a set may follow the one before it.
func (p Position) inSequence(set uint) bool {
	for rest := set & (set - 1); rest != 0; set, rest = rest, rest&(rest-1) {
		if !p.Follows(bits.TrailingZeros(set), bits.TrailingZeros(rest)) {
			return false
		}
	}
	return true
}
