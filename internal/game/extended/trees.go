package extended

import (
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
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

// offer keeps the better of c and a tree.
func (c *candidate) offer(tree expr.Node, needless bool) {
	if c.tree == nil || c.needless && !needless || c.needless == needless && expr.Compare(&tree, c.tree) < 0 {
		*c = candidate{new(tree), needless}
	}
}

// tree returns the easiest tree of a part that is known to make its value; or nil, if stopped.
func (s *solver) tree(p part) *expr.Node {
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
	s.ways(p, fillersTried, func(w way) bool {
		settled := best.tree != nil && !best.needless
		if settled && (s.hurried || p.set.size > game.EasiestUpTo) {
			return false
		}
		if settled && s.leastEffort(w, p.value) > best.tree.Effort || !s.makes(w.large) {
			return true
		}
		var small *expr.Node
		if w.small.set != nil {
			small = s.tree(w.small)
		}
		if settled && small != nil && small.Effort+s.leastEffort(w, p.value) > best.tree.Effort {
			return true
		}
		if large := s.tree(w.large); !s.stopped {
			best.offer(s.join(w.move, small, large, p.value))
		}
		return !s.stopped
	})
	if s.stopped {
		return nil
	}
	if p.set != &s.whole {
		s.trees[p] = best.tree
	}
	return best.tree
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
