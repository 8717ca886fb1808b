package moves

import (
	"context"
	"slices"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// List returns every legal move from a position, each once, and whether the target can be made from it.
// The solvable moves come first, led by the next move of the best solution. A negation is listed only
// if it keeps the target in reach and no other move does.
func (g Goal) List(ctx context.Context, p Position) (list []Move, solvable bool, err error) {
	if err := g.Validate(p, MaxSearched); err != nil {
		return nil, false, err
	}
	way, err := g.WayOn(ctx, p)
	if err != nil {
		return nil, false, err
	}
	list, negations, err := g.distinct(p)
	if err != nil || way == nil { // no move can bring the target back into reach
		return list, false, err
	}
	solvables, err := g.label(ctx, list)
	if err == nil && solvables == 0 && !g.Made(p) {
		solvables, err = g.label(ctx, negations)
		list = append(negations[:solvables], list...)
	}
	if err != nil {
		return nil, false, err
	}
	lead(list[:solvables], way)
	return list, true, nil
}

// Validate refuses a target that the rules do not allow, and a position with more numbers than most.
func (g Goal) Validate(p Position, most int) error {
	if len(p) > most {
		return fault.Limit("tiles", "%d numbers are too many for a list of moves: the limit is %d", len(p), most)
	}
	return (&game.Puzzle{Target: g.Target, Tiles: p.Values(), Rules: g.Rules}).Validate()
}

// label looks for a solution after each move, puts the solvable moves first, and counts them.
func (g Goal) label(ctx context.Context, list []Move) (solvables int, err error) {
	for i := range list {
		if list[i].way, err = g.WayOn(ctx, list[i].After()); err != nil {
			return 0, err
		} else if list[i].Solvable() {
			moveUp(list, i, solvables)
			solvables++
		}
	}
	return solvables, nil
}

// moveUp moves the element at one index to an earlier one, and keeps the order of the rest.
func moveUp(list []Move, from, to int) {
	m := list[from]
	copy(list[to+1:], list[to:from])
	list[to] = m
}

// distinct returns each legal move once, with the negations in a list of their own. In a free order, isUsual
// tells the repeats of an operation without building a position. Other moves are repeats if they have the same
// step and lead to the same position.
func (g Goal) distinct(p Position) (list, negations []Move, err error) {
	list = make([]Move, 0, 3*len(p)*(len(p)-1))
	type outcome struct{ step, after string }
	seen := map[outcome]bool{}
	p.Tries(g.Rules, func(m Move) {
		if m.tooLarge {
			err = fault.Limit("tiles", "the result of %s is too large: its size must be below 2^53", m.Step())
		}
		if !m.Legal {
			return
		}
		if g.Rules.InOrder || m.Op == expr.Joined {
			key := outcome{m.Step(), g.essence(m.After()).String()}
			if seen[key] {
				return
			}
			seen[key] = true
		} else if !m.isUsual() {
			return
		}
		if m.Op == expr.Neg {
			negations = append(negations, m)
		} else {
			list = append(list, m)
		}
	})
	return list, negations, err
}

// essence changes a position so that it equals every other that plays alike. The mark of a result matters only
// if tiles can spell numbers, and the order of the numbers only if it is fixed.
func (g Goal) essence(p Position) Position {
	for i := range p {
		p[i].Result = p[i].Result && g.Rules.With&Spelling != 0
	}
	if !g.Rules.InOrder {
		slices.SortFunc(p, byValue)
	}
	return p
}

// byValue puts a result before a tile of the same value.
func byValue(a, b Number) int {
	switch {
	case a.Value != b.Value || a.Result == b.Result:
		return a.Value.Compare(b.Value)
	case a.Result:
		return -1
	}
	return 1
}

// isUsual reports whether a move is the one that is listed among those with the same step, where the order is free.
// That one has the larger operand first in a sum or product. Among equal numbers it takes the first result, or else
// the first tile, since a tile that is left can do all that an equal result can.
func (m *Move) isUsual() bool {
	p := m.from
	if (m.Op == expr.Add || m.Op == expr.Mul) && p[m.Takes[0]].Value.Compare(p[m.Takes[1]].Value) < 0 {
		return false
	}
	for k, taken := range m.Takes {
		for i, n := range p {
			if n.Value == p[taken].Value && !slices.Contains(m.Takes[:k], i) && (byValue(n, p[taken]) < 0 || n.Result == p[taken].Result && i < taken) {
				return false
			}
		}
	}
	return true
}

// lead puts first the move that a solution begins with. If that is a negation which is not listed, another
// part of the solution may be ready to be worked.
func lead(solvable []Move, way *expr.Node) {
	for _, part := range appendReady(nil, way) {
		var alike []int
		for i := range solvable {
			if solvable[i].works(part) {
				alike = append(alike, i)
			}
		}
		if len(alike) == 0 {
			continue
		}
		// A tree does not say which of two equal numbers it takes. The right one leaves the best way on.
		first := slices.MinFunc(alike, func(i, j int) int { return expr.Compare(solvable[i].way, solvable[j].way) })
		moveUp(solvable, first, 0)
		return
	}
}

// appendReady appends the parts of a tree whose operands are at hand, in working order. Each is a possible first move.
func appendReady(parts []*expr.Node, n *expr.Node) []*expr.Node {
	isAtHand := func(n *expr.Node) bool { return n == nil || n.Left == nil && n.Op < expr.Joined }
	switch {
	case isAtHand(n):
		return parts
	case isAtHand(n.Left) && isAtHand(n.Right):
		return append(parts, n)
	}
	return appendReady(appendReady(parts, n.Left), n.Right)
}

// works reports whether the move does the operation, or writes the number, at the top of a part of a tree.
func (m *Move) works(part *expr.Node) bool {
	if m.Makes.Value != part.Value || m.Op != min(part.Op, expr.Joined) {
		return false
	}
	if part.Left == nil {
		return len(m.Takes) == int(part.Tiles) && m.Makes.String() == part.String()
	}
	x, y := m.from[m.Takes[0]].Value, m.from[m.Takes[len(m.Takes)-1]].Value
	return part.Right == nil && x == part.Left.Value || part.Right != nil &&
		(x == part.Left.Value && y == part.Right.Value || !m.inOrder && y == part.Left.Value && x == part.Right.Value)
}
