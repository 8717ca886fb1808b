package trees

import "github.com/reckon/reckon/internal/game/expr"

// excess is the effort that a tree takes beyond the least for its number of steps.
func excess(tree *expr.Node) int32 { return tree.Effort - expr.MinEffort*int32(tree.Tiles-1) }

// easyFactors returns the trees y of s that can be in an easiest 0 × y or 0 ÷ y.
//
// A 0 can also take in the tiles of s one at a time (see Zero in package search),
// and a y whose excess is above that of those steps loses to them. With whole
// tiles and ×, they have no excess at all, which leaves a handful of trees out of
// tens of thousands.
func (b *Builder) easyFactors(s Set) []*expr.Node {
	if list, known := b.factors[s]; known {
		return list
	}
	if b.factors == nil {
		b.factors = map[Set][]*expr.Node{}
	}
	f := factors{source: b.source, known: map[Set][]*expr.Node{}}
	zero := expr.Tile(expr.Whole(0))
	for rest := s; rest != 0; rest &= rest - 1 {
		tile := expr.Tile(b.source.Tile(rest & -rest))
		for _, op := range [...]expr.Op{expr.Mul, expr.Div, expr.Add, expr.Sub} {
			if v, ok := b.source.Apply(op, zero.Value, tile.Value); ok && v == zero.Value {
				f.slack += excess(new(expr.Join(op, &zero, &tile, v)))
				break
			}
		}
	}
	b.factors[s] = f.of(s)
	return b.factors[s]
}

type factors struct {
	source Source
	slack  int32
	known  map[Set][]*expr.Node
}

// of returns the easiest tree of each value and kind, if its excess is at most the slack.
func (f *factors) of(s Set) []*expr.Node {
	if s.Size() == 1 {
		return []*expr.Node{new(expr.Tile(f.source.Tile(s)))}
	}
	list, known := f.known[s]
	if known {
		return list
	}
	easiest := map[expr.Value]choice{}
	for _, step := range s.appendAnySteps(nil) {
		rights := f.of(step.Right.Set)
		for _, x := range f.of(step.Left.Set) {
			for _, y := range rights {
				if excess(x)+excess(y) > f.slack || expr.Needless(step.Op, x, y) {
					continue
				}
				v, ok := f.source.Apply(step.Op, x.Value, y.Value)
				if !ok {
					continue
				}
				if node := expr.Join(step.Op, x, y, v); excess(&node) <= f.slack {
					c := easiest[v]
					c[kind(&node)] = Better(c[kind(&node)], new(node))
					easiest[v] = c
				}
			}
		}
	}
	for _, c := range easiest {
		for _, tree := range c {
			if tree != nil {
				list = append(list, tree)
			}
		}
	}
	f.known[s] = list
	return list
}
