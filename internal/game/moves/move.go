package moves

import (
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

// A Move takes some numbers of a position, and puts one in their place.
type Move struct {
	Op    expr.Op // expr.Joined for any number that is written with tiles
	Takes []int   // the places of the numbers, in the order in which the step names them; it must not be changed
	Makes Number  // if the move is legal
	Legal bool

	inOrder  bool
	tooLarge bool // the rules allow the move, but no position can hold its result
	from     Position
	way      *expr.Node // the best solution after the move
}

// Solvable reports whether the target can be made after a move that [Goal.List] gave.
func (m *Move) Solvable() bool { return m.way != nil }

// Step returns the move as solutions print it, such as "8 / 3 = 8/3", and so as the checker reads it.
// A number that is written with tiles is its own result: "44 = 44". A move that is not legal has no result.
func (m *Move) Step() string {
	if m.Op == expr.Joined {
		return m.Makes.String() + " = " + m.Makes.String()
	}
	step := expr.Node{Value: m.Makes.Value, Op: m.Op, Left: new(m.from[m.Takes[0]].leaf())}
	if len(m.Takes) == 2 {
		step.Right = new(m.from[m.Takes[1]].leaf())
	}
	if !m.Legal {
		return step.String()
	}
	return step.AppendSteps(nil)[0]
}

// After returns the position after a legal move. The result takes the place of the last operand. In a fixed order
// it begins where the first operand began, and so has passed the numbers that are left between the two.
func (m *Move) After() Position {
	after := make(Position, 0, len(m.from)-len(m.Takes)+1)
	first, last := m.Takes[0], m.Takes[len(m.Takes)-1]
	for i, n := range m.from {
		begins := i - int(n.Passed)
		switch {
		case i == last && m.inOrder:
			n, begins = m.Makes, first-int(m.from[first].Passed)
		case i == last:
			n = m.Makes
		case slices.Contains(m.Takes, i):
			continue
		}
		n.Passed = 0
		for passed := begins; passed < i; passed++ {
			if passed == last || !slices.Contains(m.Takes, passed) {
				n.Passed++
			}
		}
		after = append(after, n)
	}
	return after
}

// mayPair reports whether the order of the tiles lets a move take the numbers at places i and j, in that order.
// If every tile must be used they must be neighbours, because a number that is passed over cannot join the result later.
func (p Position) mayPair(rules expr.Rules, i, j int) bool {
	return !rules.InOrder || p.Follows(i, j) && (!rules.UseAll || j == i+1)
}

// Tries calls yield with each number that tiles may spell, and with each operator of the rules on each
// choice of operands, legal or not. So there is a move for every way to pick among equal numbers. A root,
// factorial or negation that changes nothing is not legal here, so that every game comes to an end.
func (p Position) Tries(rules expr.Rules, yield func(Move)) {
	places := make([]int, 0, 2*len(p)*len(p))
	for i := range p {
		for j := range p {
			first, last := expr.Add, expr.Pow
			if places = append(places, i, j); i == j {
				first, last = expr.Sqrt, expr.Neg
			}
			takes := places[len(places)-2:][:expr.Operators[first].Operands]
			for op := first; op <= last; op++ {
				if !rules.Allows(op) {
					continue
				}
				z, foul := op.Work(p[i].Value, p[j].Value)
				inOrder := i == j || p.mayPair(rules, i, j)
				yield(Move{
					Op: op, Takes: takes, Makes: Number{Value: z, Result: true}, from: p, inOrder: rules.InOrder,
					Legal:    inOrder && rules.Domain.Holds(z) && (i != j || z != p[i].Value),
					tooLarge: inOrder && foul == expr.PastBound && rules.With == 0,
				})
			}
		}
	}
	if rules.With&Spelling != 0 {
		(&speller{rules, p, yield}).goOn("", nil)
	}
}
