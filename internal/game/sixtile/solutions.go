package sixtile

import (
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// solutions holds the trees that trees.go builds. It keeps the best or, when
// listing, the best of each form.
type solutions struct {
	puzzle   uint32 // goes up with each puzzle, which makes the spans of earlier puzzles stale
	found    bool
	best     *expr.Node
	listing  bool
	forms    expr.Forms
	distinct map[expr.Form]*expr.Node

	nodes        []expr.Node
	subtreesOf   [3][]formed            // the trees of branches of one, two and three tiles
	subtreeSpans [64][maxValues]stretch // for each value in a table, its subtreesOf
}

// A formed is a tree and, when listing, its form.
type formed struct {
	*expr.Node
	form expr.Form
}

type stretch struct {
	start, end uint16
	puzzle     uint32 // the stretch holds only while solutions.puzzle has this number
}

// reset readies the solutions for a puzzle.
func (s *solutions) reset(listing bool, rules expr.Rules) {
	if s.puzzle++; s.puzzle == 0 {
		s.puzzle, s.subtreeSpans = 1, [64][maxValues]stretch{}
	}
	s.found, s.best, s.listing = false, nil, listing
	s.nodes, s.subtreesOf = s.nodes[:0], [...][]formed{s.subtreesOf[0][:0], s.subtreesOf[1][:0], s.subtreesOf[2][:0]}
	if listing {
		s.forms.Reset(rules)
		clear(s.distinct)
	}
}

func (s *solutions) record(tree formed) {
	s.found = true
	if !s.listing {
		s.best = trees.Better(s.best, tree.Node)
	} else if old := s.distinct[tree.form]; trees.Better(old, tree.Node) != old {
		s.distinct[tree.form] = tree.Node
	}
}

// push keeps a node. Should the nodes move as they grow, pointers to their old
// place stay good.
func (s *solutions) push(n expr.Node) *expr.Node {
	s.nodes = append(s.nodes, n)
	return &s.nodes[len(s.nodes)-1]
}

func (s *solutions) tile(v uint32) formed {
	tile := formed{Node: s.push(expr.Tile(expr.Whole(int64(v))))}
	if s.listing {
		tile.form = s.forms.Tile(tile.Value)
	}
	return tile
}

// appendJoins appends x op y with the larger first; both orders if x ÷ y is 1.
func (s *solutions) appendJoins(trees []formed, op expr.Op, x, y formed, v uint32) []formed {
	// A step only adds effort, so operands that already take as much as the best tree cannot beat it.
	if expr.Needless(op, x.Node, y.Node) || s.best != nil && x.Effort+y.Effort >= s.best.Effort {
		return trees
	}
	if x.Value.Num < y.Value.Num {
		x, y = y, x
	}
	if op == expr.Div && x.Value == y.Value {
		trees = s.appendJoin(trees, op, y, x, expr.Whole(int64(v)))
	}
	return s.appendJoin(trees, op, x, y, expr.Whole(int64(v)))
}

func (s *solutions) appendJoin(trees []formed, op expr.Op, x, y formed, v expr.Value) []formed {
	var form expr.Form
	if s.listing {
		var lean bool
		if form, lean = s.forms.Join(op, x.form, y.form, v); !lean {
			return trees
		}
	}
	return append(trees, formed{s.push(expr.Join(op, x.Node, y.Node, v)), form})
}
