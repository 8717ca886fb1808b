package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/rational"
	"github.com/reckon/reckon/internal/game/sixtile"
)

// This file estimates how many solutions a large hand has, by importance sampling.
//
// Random steps bring the hand down to five or six numbers. Their solutions are quick to
// list, and are solutions of the whole hand. Each stands for as many as there were
// choices for the steps, divided by the choices that would have led to this same
// solution. Where that divisor is not known exactly it is taken too large, so the
// estimate errs downwards.
const (
	// Five numbers seldom make a result above this, so the largest hands keep six.
	largeResult = 5000
	// A sample ends once it has enoughTrees from at least leastHits hands. With
	// fewer hands, luck could decide.
	enoughTrees, leastHits = 4000, 50
)

// maxHands is the most hands that are drawn, by the number of tiles. With it, a sample that finds few solutions takes
// only a small share of the listing's time. Up to seven tiles need no sample, as they cannot pass the limit by much.
var maxHands = [expr.MaxTiles + 1]int{8: 100, 9: 1000, 10: 10_000, 11: 20_000, 12: 20_000}

// looksTooMany reports whether listing the ways to a result would pass MaxListed.
func looksTooMany(ctx context.Context, p *game.Puzzle, result expr.Value) bool {
	// Listings of seven to nine tiles under various rules held at least this many
	// trees, and up to 19, for each solution estimated.
	treesEach := 5.5
	switch {
	case result.Num == 0 || slices.Contains(p.Tiles, expr.Whole(0)):
		treesEach = 1 // most are 0 × anything
	case p.Rules.UseAll:
		treesEach = 4
	}
	return treesEach*estimateSolutions(ctx, p, result, maxHands[len(p.Tiles)]) > game.MaxListed
}

// estimateSolutions returns about how many distinct solutions make a result with
// all the tiles, or 0 if it cannot tell.
func estimateSolutions(ctx context.Context, p *game.Puzzle, result expr.Value, maxHands int) float64 {
	s := sampler{puzzle: p, result: result, size: 5, random: rand.New(rand.NewPCG(1, 1))}
	if len(p.Tiles) > 10 && result.Abs().Num > largeResult {
		s.size = 6
	}
	hands, hits, sum := 0, 0, 0.0
	for ; hands < maxHands && (hits < leastHits || s.trees < enoughTrees) && ctx.Err() == nil; hands++ {
		if weight := s.draw(ctx); weight > 0 {
			hits, sum = hits+1, sum+weight
		}
	}
	if hits < leastHits {
		return 0
	}
	// The sample told equal tiles apart, so k copies of a tile made it count each solution k! times.
	for i, tile := range p.Tiles {
		equal := 0
		for _, other := range p.Tiles[:i+1] {
			if other == tile {
				equal++
			}
		}
		sum /= float64(equal)
	}
	return sum / float64(hands)
}

type sampler struct {
	puzzle *game.Puzzle
	result expr.Value
	random *rand.Rand
	size   int // of a shortened hand
	forms  expr.Forms
	trees  int // listed so far
}

// draw returns the number of solutions that one shortened hand stands for.
func (s *sampler) draw(ctx context.Context) (weight float64) {
	var hand []*expr.Node
	for _, tile := range s.puzzle.Tiles {
		hand = append(hand, new(expr.Tile(tile)))
	}
	var earlier [][]*expr.Node
	choices := 1.0
	for len(hand) > s.size {
		// The pair is chosen first, and then one of its legal steps.
		i, j := s.random.IntN(len(hand)), s.random.IntN(len(hand)-1)
		j = (i + 1 + j) % len(hand)
		steps := s.stepsBetween(hand[i], hand[j])
		if len(steps) == 0 {
			return 0
		}
		choices *= float64(len(hand) * (len(hand) - 1) / 2 * len(steps))
		earlier, hand = append(earlier, hand), slices.Clone(hand)
		hand[i] = steps[s.random.IntN(len(steps))]
		hand = slices.Delete(hand, j, j+1)
	}

	var values []expr.Value
	for _, tree := range hand {
		values = append(values, tree.Value)
	}
	short := game.Puzzle{Target: s.result, Tiles: values, Rules: s.puzzle.Rules, Exact: true}
	short.Rules.UseAll = true
	all := listQuickly(ctx, short)
	s.trees += len(all)
	s.forms.Reset(s.puzzle.Rules)
	for _, tree := range all {
		tree = graft(tree, slices.Clone(hand))
		if _, lean := s.forms.Of(tree); lean {
			share := choices
			for _, leaves := range earlier {
				share /= float64(s.firstSteps(tree, leaves))
			}
			weight += share
		}
	}
	return weight
}

// listQuickly returns the solutions of a shortened hand, or none if it would take the walk to find them.
func listQuickly(ctx context.Context, p game.Puzzle) []*expr.Node {
	if sixtile.MaxTiles(p.Rules) > 0 && p.Validate() == nil {
		if all, err := sixtile.All(ctx, p); err == nil {
			return all
		}
	}
	all, _ := rational.All(ctx, p)
	return all
}

// stepsBetween returns the legal steps between two trees, with a difference in one order only.
func (s *sampler) stepsBetween(x, y *expr.Node) (steps []*expr.Node) {
	add := func(op expr.Op, x, y *expr.Node) {
		if v, ok := expr.Apply(op, x.Value, y.Value); ok && s.puzzle.Rules.Ops.Has(op) && s.puzzle.Rules.Domain.Holds(v) {
			steps = append(steps, new(expr.Join(op, x, y, v)))
		}
	}
	if x.Value.Compare(y.Value) < 0 {
		x, y = y, x
	}
	for op := range expr.Div + 1 {
		add(op, x, y)
	}
	if x.Value != y.Value {
		add(expr.Div, y, x)
	}
	return steps
}

// firstSteps counts the steps between two leaves that some regrouping of a tree can begin with.
func (s *sampler) firstSteps(tree *expr.Node, leaves []*expr.Node) (steps int) {
	if slices.Contains(leaves, tree) {
		return 0
	}
	product := tree.Op >= expr.Mul
	var terms [2]int // the leaves of the last chain: as they are, and inverted
	var visit func(n *expr.Node, role expr.Op)
	visit = func(n *expr.Node, role expr.Op) {
		switch {
		case slices.Contains(leaves, n):
			terms[role]++
		case n.Op >= expr.Mul != product:
			steps += s.firstSteps(n, leaves)
		default:
			visit(n.Left, role)
			visit(n.Right, role^n.Op&1)
		}
	}
	visit(tree, 0)
	if product && s.puzzle.Rules.Domain == expr.Rational {
		steps += terms[0] * terms[1] // × (a ÷ b) is also ÷ (b ÷ a)
	}
	all := terms[0] + terms[1]
	return steps + all*(all-1)/2
}

// graft replaces each tile of a tree by a subtree of its value, which it takes out of subtrees.
func graft(tree *expr.Node, subtrees []*expr.Node) *expr.Node {
	if tree.Left != nil {
		return new(expr.Join(tree.Op, graft(tree.Left, subtrees), graft(tree.Right, subtrees), tree.Value))
	}
	i := slices.IndexFunc(subtrees, func(n *expr.Node) bool { return n != nil && n.Value == tree.Value })
	tree, subtrees[i] = subtrees[i], nil
	return tree
}
