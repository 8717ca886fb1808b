package search

import (
	"iter"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// This file makes a walker a trees.Source, and builds the trees of large sets.

func partOf(s set, v expr.Value) trees.Part { return trees.Part{Set: trees.Set(s), Value: v} }

func (w *walker) Tile(s trees.Set) expr.Value { return w.table(set(s)).value(0) }

func (w *walker) Apply(op expr.Op, x, y expr.Value) (expr.Value, bool) {
	v, ok := w.apply(op, x, y)
	return v.Keep(ok && w.rules.Ops.Has(op))
}

func (w *walker) AppendSteps(steps []trees.Step, p trees.Part) []trees.Step {
	return slices.AppendSeq(steps, w.lastSteps(p))
}

func (w *walker) lastSteps(p trees.Part) iter.Seq[trees.Step] {
	return func(yield func(trees.Step) bool) {
		for _, cut := range w.splits(set(p.Set)) {
			small := w.table(cut.small)
			for i := range small.keys {
				a := small.value(i)
				for _, m := range w.moves {
					x, ok := w.operand(m, a, p.Value, cut.large)
					if !ok {
						continue
					}
					step := trees.Step{Op: m.op(), Left: partOf(cut.large, x), Right: partOf(cut.small, a)}
					if m.xIsRight() || x == trees.Anything {
						step.Left, step.Right = step.Right, step.Left
					}
					if !yield(step) {
						return
					}
				}
				if w.count(1); w.cancelled {
					return
				}
			}
		}
	}
}

// operand returns the x that s makes and that the move takes to result.
func (w *walker) operand(m move, a, result expr.Value, s set) (x expr.Value, ok bool) {
	switch {
	case m == aOverXNegative:
		return x, false
	case a.Num == 0 && result.Num == 0 && (m == xTimesA || m == aOverX):
		return trees.Anything, true
	case m.xIsRight():
		x, ok = expr.Apply(m.op(), a, result)
	default:
		x, ok = expr.Apply(m.op()^1, result, a)
	}
	if !ok || !w.keeps(x) {
		return expr.Value{}, false
	}
	v, ok := w.play(m, x, a)
	return x.Keep(ok && v == result && w.makes(s, x))
}

// A builder turns a walker's parts into trees.
type builder struct {
	*walker
	small trees.Builder
}

func (w *walker) newBuilder() *builder {
	b := &builder{walker: w}
	b.small.Reset(w)
	return b
}

// tree returns a tree for a part, or nil if there is none or the context ended.
func (b *builder) tree(p trees.Part) *expr.Node {
	if p.Set.Size() <= game.EasiestUpTo {
		return b.small.Easiest(p)
	}
	for step := range b.lastSteps(p) {
		if step.Right.Value != trees.Anything { // see Zero in the package comment
			return join(step.Op, b.tree(step.Left), b.tree(step.Right))
		}
	}
	return nil
}

// join returns x op y, regrouped if it would have needless brackets. It returns
// nil if x or y is nil.
func join(op expr.Op, x, y *expr.Node) *expr.Node {
	if x == nil || y == nil {
		return nil
	}
	if expr.Needless(op, x, y) {
		if regrouped := join(y.Op, join(op, x, y.Left), y.Right); regrouped != nil {
			return regrouped
		}
	}
	v, ok := expr.Apply(op, x.Value, y.Value)
	if !ok {
		return nil
	}
	node := expr.Join(op, x, y, v)
	return &node
}

// follow returns the tree of a find. It takes the first depth steps of the
// find's path and searches afresh for the rest.
func (b *builder) follow(f *find, depth int) *expr.Node {
	x := f.x
	for _, step := range slices.Backward(f.path[depth+1:]) {
		var ok bool
		if x, ok = b.play(step.move, x, step.a); !ok {
			return nil
		}
	}
	tree := b.tree(partOf(f.path[depth].set, x))
	for _, step := range slices.Backward(f.path[1 : depth+1]) {
		left, right := tree, b.tree(partOf(step.small, step.a))
		if step.move.xIsRight() {
			left, right = right, left
		}
		tree = join(step.move.op(), left, right)
	}
	return tree
}
