package extended

import (
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// fillersTried is how many values are compared where any will do. Three tiles
// in order make at most 24 with + − × ÷.
const fillersTried = 24

// A candidate is a tree, and whether its last step has brackets that say nothing.
// Such a tree is kept only where the one without them would pass the bound.
type candidate struct {
	tree     *expr.Node
	needless bool
}

// offer keeps the better of c and a tree. Brackets that say nothing are still better than one more negation.
func (c *candidate) offer(tree expr.Node, needless bool) {
	if c.tree != nil {
		better := expr.Compare(&tree, c.tree) < 0
		if c.needless != needless && expr.Negations(tree.Effort) == expr.Negations(c.tree.Effort) {
			better = c.needless
		}
		if !better {
			return
		}
	}
	*c = candidate{new(tree), needless}
}

// tree returns the best tree of a part that is known to make its value; or nil, if stopped.
func (s *solver) tree(p part) *expr.Node {
	best := s.unnegatedTree(p)
	if !s.rules.Negate || p.value.Num == 0 || best != nil && s.settles(p.set, best, expr.PerNegation) {
		return best
	}
	if opposite := s.unnegatedTree(part{p.set, p.value.Negated()}); opposite != nil {
		return trees.Better(best, new(expr.Negation(opposite)))
	}
	return best
}

// settles reports whether a tree is good enough that those with the given effort or more need not be looked at.
// For a large set, it is enough that they could not save a negation.
func (s *solver) settles(t *set, tree *expr.Node, effort int32) bool {
	return effort > tree.Effort || s.hurried || t.size > game.EasiestUpTo && expr.Negations(effort) >= expr.Negations(tree.Effort)
}

// unnegatedTree returns the best tree of a part whose last step is no negation; or nil, if there is none or if stopped.
func (s *solver) unnegatedTree(p part) *expr.Node {
	if p.set.size == 1 && p.set.written[0].Value == p.value {
		return &p.set.written[0].Node
	}
	if tree, known := s.trees[p]; known {
		return tree
	}
	var best candidate
	for i := range p.set.written {
		if number := &p.set.written[i]; number.Value == p.value {
			best.offer(number.Node, false)
		}
	}
	beaten := func(effort int32) bool {
		return best.tree != nil && !best.needless && s.settles(p.set, best.tree, effort)
	}
	weigh := func(w way) bool {
		if beaten(0) {
			return false
		}
		if w.large.set.tabled && !s.makes(w.large) { // a look in a table is quicker than the bound below
			return true
		}
		least := s.leastEffort(w, p.value)
		if beaten(least) || !s.makes(w.large) {
			return true
		}
		var small *expr.Node
		if w.small.set != nil {
			if small = s.tree(w.small); s.stopped || beaten(small.Effort+least) {
				return !s.stopped
			}
		}
		if large := s.tree(w.large); !s.stopped && !w.negatesBase(small, large) {
			best.offer(s.join(w.move, small, large, p.value))
		}
		return !s.stopped
	}
	// Most trees need no negation, and then half the moves need not be tried.
	if s.ways(p, forPlainTrees, fillersTried, weigh); s.rules.Negate && !beaten(expr.PerNegation) {
		s.ways(p, forTrees, fillersTried, weigh)
	}
	if s.stopped {
		return nil
	}
	if p.set != &s.whole {
		s.trees[p] = best.tree
	}
	return best.tree
}

// negatesBase reports whether a move would raise a negation to a power. That is never
// needed, as (−x)^n is x^n or −(x^n), and it would be printed just as a negative tile is.
func (m move) negatesBase(small, large *expr.Node) bool {
	return m.op == expr.Pow && (m.smallLeft && small.Op == expr.Neg || !m.smallLeft && large.Op == expr.Neg)
}

// leastEffort bounds the effort of a way from below, leaving its smaller part aside.
func (s *solver) leastEffort(w way, v expr.Value) int32 {
	left, right := w.operands(w.small.value, w.large.value)
	return expr.StepEffort(w.op, left, right, v) + expr.MinEffort*int32(w.large.set.size-1)
}

// join returns the tree of a move, and whether it has needless brackets.
func (s *solver) join(m move, small, large *expr.Node, v expr.Value) (expr.Node, bool) {
	left, right := large, small
	if m.smallLeft {
		left, right = small, large
	}
	if s.rules.InOrder || m.op > expr.Div {
		return expr.JoinInOrder(m.op, left, right, v), expr.NeedlessInOrder(m.op, right)
	}
	return expr.Join(m.op, left, right, v), expr.Needless(m.op, left, right)
}
