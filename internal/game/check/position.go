package check

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
)

// A Position is how a puzzle stands before or between steps.
type Position struct {
	Left []string // the numbers there are to use, rising: "8/3", "3", "8"

	// Searched is false above six numbers, and where they are past the limits of
	// the solver. Nothing below is known then.
	Searched bool
	Solvable bool   // the target can still be made
	Next     string // a step on the easiest way there, unless the target is made
}

// maxSearched keeps the search after each step to milliseconds.
const maxSearched = 6

// Start returns the position before any step.
func Start(ctx context.Context, p *game.Puzzle) (Position, error) {
	if err := p.Validate(); err != nil {
		return Position{}, err
	}
	var r referee
	r.setUp(p, Standard)
	replay := r.newReplay(ctx)
	return replay.position(), replay.err
}

// position looks for a way on from the operations so far. Where they can be
// matched to the tiles in several ways, any that leaves one will do.
func (p *replay) position() Position {
	var first Position
	searched := true
	p.matcher.match(func() bool {
		var left []int
		for i, h := range p.matcher.atHand {
			if !h.spent {
				left = append(left, i)
			}
		}
		var next Position
		if len(left) <= maxSearched {
			next = p.wayOn(left)
			p.matcher.tries += maxTries / 100 // a search costs far more than a try
		}
		if searched = searched && next.Searched; first.Left == nil || next.Solvable {
			slices.SortFunc(left, func(a, b int) int { return p.values[a].apply(expr.Sub, p.values[b]).sign() })
			first = next
			first.Left = make([]string, len(left))
			for k, i := range left {
				first.Left[k] = p.values[i].String()
			}
		}
		return next.Solvable || p.err != nil || !p.rules.Extended()
	})
	first.Searched = first.Solvable || searched && !p.matcher.gaveUp()
	p.lost = first.Searched && !first.Solvable && !p.rules.Extended()
	return first
}

// wayOn searches from the holdings that are left.
func (p *replay) wayOn(left []int) Position {
	rules := p.rules
	if p.lost {
		return Position{Searched: true}
	}
	if !rules.InOrder {
		return p.search(left)
	}
	// A tile that a step has passed over can be used only if that step's result is not.
	slices.SortFunc(left, func(a, b int) int { return cmp.Compare(p.matcher.spans[a].first, p.matcher.spans[b].first) })
	all := uint(1)<<len(left) - 1
	var tried []uint
	none := Position{Searched: true}
	for set := all; set > 0 && (set == all || !rules.UseAll); set-- {
		chosen, end := make([]int, 0, bits.OnesCount(set)), -1
		for k, i := range left {
			if set>>k&1 == 1 && p.matcher.spans[i].first > end {
				chosen, end = append(chosen, i), p.matcher.spans[i].last
			}
		}
		if len(chosen) < cap(chosen) || slices.ContainsFunc(tried, func(more uint) bool { return set&^more == 0 }) {
			continue
		}
		next := p.search(chosen)
		if next.Solvable {
			return next
		}
		tried, none.Searched = append(tried, set), none.Searched && next.Searched
	}
	return none
}

// A hand is the numbers to search.
type hand struct {
	values  [maxSearched]expr.Value
	size    int
	results uint // a bit for each value that is no tile, and so cannot be joined or take a point
}

func (p *replay) search(holdings []int) Position {
	h := hand{size: len(holdings)}
	for k, i := range holdings {
		if !p.values[i].bounded() {
			return Position{}
		}
		if h.values[k], _ = p.values[i].value(); i >= len(p.tiles) {
			h.results |= 1 << k
		}
	}
	if p.rules.With == 0 {
		return p.searchAnew(h)
	}
	way, ok := p.known[h]
	if !ok {
		if p.known == nil {
			p.known = map[hand]Position{}
		}
		way = p.searchAnew(h)
		p.known[h] = way
	}
	return way
}

func (p *replay) searchAnew(h hand) Position {
	values := h.values[:h.size]
	tree, err := solve.Best(p.ctx, game.Puzzle{Target: p.target, Tiles: values, Rules: p.rules, Exact: true, Results: h.results})
	switch {
	case errors.Is(err, solve.ErrNone):
		return Position{Searched: true}
	case err != nil:
		p.err = p.ctx.Err() // any other error is a limit
		return Position{}
	}
	way := Position{Searched: true, Solvable: true}
	if steps := tree.AppendSteps(nil); len(steps) > 0 {
		way.Next = steps[0]
	} else if text := tree.String(); tree.Tiles > 1 || !slices.Contains(values, p.target) {
		way.Next = text // joined digits
	}
	return way
}
