package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/moves"
)

// A Position is how a puzzle stands before or between steps.
type Position struct {
	Left []string // the numbers there are to use, rising: "8/3", "3", "8"
	Text string   // what moves.Parse reads; empty if a number is too large for that

	// Searched is false above six numbers, and where they are past the limits of
	// the solver. Nothing below is known then.
	Searched bool
	Solvable bool   // the target can still be made
	Next     string // a step on the easiest way there, unless the target is made
}

// Start returns the position before any step.
func (c *Checker) Start(ctx context.Context, p *game.Puzzle) (Position, error) {
	var r referee
	p, err := r.startFrom(c, p)
	if err != nil {
		return Position{}, err
	} else if err := p.Validate(); err != nil {
		return Position{}, err
	}
	r.setUp(p, Standard)
	replay := r.newReplay(ctx)
	return replay.position(), replay.err
}

// startFrom returns the puzzle with the numbers of the checker's position for its tiles, if there is one.
func (r *referee) startFrom(c *Checker, p *game.Puzzle) (_ *game.Puzzle, err error) {
	if r.start = nil; c.From == "" {
		return p, nil
	}
	r.start, err = moves.Parse(c.From, p.Rules)
	return &game.Puzzle{Target: p.Target, Tiles: r.start.Values(), Rules: p.Rules}, err
}

// isTile reports whether a holding may be joined to another or take a point.
func (m *matcher) isTile(i int) bool {
	return i < len(m.tiles) && (m.start == nil || !m.start[i].Result)
}

// anyWillDo reports whether the use at an index need try only one of several equal numbers, a result before a tile.
// It must try them all in a fixed order, and if a later use has a point: .9~ may name the result 1, but not the tile.
func (m *matcher) anyWillDo(at int) bool {
	return !m.rules.InOrder && !slices.ContainsFunc(m.uses[at+1:], func(later use) bool {
		return later.value == m.uses[at].value && strings.Contains(later.digits, ".")
	})
}

// givesWay reports whether the use at an index can pass over holding i, because that is a tile and the starting
// position has an equal result that is not spent.
func (m *matcher) givesWay(i, at int) bool {
	for k, n := range m.start {
		if n.Result && !m.atHand[k].spent && n.Value == m.atHand[i].value {
			return m.isTile(i) && m.anyWillDo(at)
		}
	}
	return false
}

// left returns the holdings that the present match has not spent, in the order of the last tile of each.
func (m *matcher) left() []int {
	left := make([]int, 0, len(m.tiles))
	for i, h := range m.atHand {
		if !h.spent {
			left = append(left, i)
		}
	}
	slices.SortFunc(left, func(a, b int) int { return cmp.Compare(m.spans[a].last, m.spans[b].last) })
	return left
}

// passed counts the holdings in left that its last one has passed over in a fixed order.
func (m *matcher) passed(left []int) (count uint8) {
	for _, i := range left[:len(left)-1] {
		if m.rules.InOrder && m.spans[i].last >= m.spans[left[len(left)-1]].first {
			count++
		}
	}
	return count
}

// strandsNothing is false if every tile must be used in order, and a result of the present match has passed one over.
func (m *matcher) strandsNothing() bool {
	if m.rules.InOrder && m.rules.UseAll {
		for left := m.left(); len(left) > 0; left = left[:len(left)-1] {
			if m.passed(left) > 0 {
				return false
			}
		}
	}
	return true
}

// position returns the position after the operations so far. If they can be matched to the tiles in several ways,
// it prefers a way that keeps the target in reach.
func (p *replay) position() (chosen Position) {
	searched := true
	p.matcher.match(func() bool {
		if len(p.matcher.uses) > 0 && !p.matcher.strandsNothing() {
			return false
		}
		next := p.positionOf(p.matcher.left())
		if searched = searched && next.Searched; chosen.Left == nil || next.Solvable {
			chosen = next
		}
		return next.Solvable || p.err != nil || !p.rules.Extended()
	})
	chosen.Searched = chosen.Solvable || searched && !p.matcher.gaveUp()
	p.lost = chosen.Searched && !chosen.Solvable && !p.rules.Extended()
	return chosen
}

// positionOf returns the position of some holdings.
func (p *replay) positionOf(left []int) (position Position) {
	numbers, bounded := make(moves.Position, len(left)), true
	for k, i := range left {
		n := &numbers[k]
		*n, bounded = p.forms[i], bounded && p.values[i].bounded()
		n.Value, _ = p.values[i].value()
		n.Result, n.Passed = !p.matcher.isTile(i), p.matcher.passed(left[:k+1])
	}
	if bounded {
		position = p.searched(numbers)
	}
	slices.SortFunc(left, func(a, b int) int { return p.values[a].apply(expr.Sub, p.values[b]).sign() })
	position.Left = make([]string, len(left))
	for k, i := range left {
		position.Left[k] = p.values[i].String()
	}
	return position
}

// searched looks for a way on from some numbers, and returns their position without its field Left.
func (p *replay) searched(numbers moves.Position) Position {
	position := Position{Text: numbers.String(), Searched: len(numbers) <= moves.MaxSearched}
	if !position.Searched || p.lost {
		return position
	}
	p.matcher.tries += maxTries / 100 // a search costs far more than a try
	if known, ok := p.known[position.Text]; ok {
		return known
	}
	goal := moves.Goal{Target: p.target, Rules: p.rules}
	way, err := goal.WayOn(p.ctx, numbers)
	if err != nil {
		position.Searched, p.err = false, p.ctx.Err() // any other error is a limit
	}
	if position.Solvable = way != nil; position.Solvable && !goal.Made(numbers) {
		position.Next = firstStep(way)
	}
	if p.known != nil {
		p.known[position.Text] = position
	}
	return position
}

// firstStep returns the step that a tree begins with, or the whole of a number that is written with tiles.
func firstStep(tree *expr.Node) string {
	for step := range tree.Steps() {
		return step.AppendSteps(nil)[0]
	}
	return tree.String()
}
