package trees

import "github.com/reckon/reckon/internal/game/expr"

// A Builder finds the easiest trees of parts. They are valid until it is reset.
type Builder struct {
	source Source
	hand   uint64 // counts the resets
	// recent has a place for each hash of a part. It is quicker than a map in
	// solve's BenchmarkFractions, and a part that is pushed out is only weighed again.
	recent  [1 << recentBits]weighed
	factors map[Set][]*expr.Node
	steps   []Step // a stack: the steps of each part that is being worked on
	nodes   []expr.Node
}

const recentBits = 10

type weighed struct {
	hand uint64
	Part
	choice
}

// A choice is a part's easiest trees: one that ends in + or −, and one that does
// not. A parent may be unable to use the better of the two: see expr.Needless.
type choice [2]*expr.Node

func kind(tree *expr.Node) int {
	if tree.Left != nil && tree.Op < expr.Mul {
		return 0
	}
	return 1
}

// Reset readies b for a hand, keeping its memory.
func (b *Builder) Reset(source Source) {
	b.source, b.hand, b.factors, b.nodes = source, b.hand+1, nil, b.nodes[:0]
}

// Easiest returns the easiest tree of a part, or nil if there is none.
func (b *Builder) Easiest(p Part) *expr.Node {
	c := b.weigh(p)
	return Better(c[0], c[1])
}

// Better returns the better of two trees, either of which may be nil.
func Better(x, y *expr.Node) *expr.Node {
	if x == nil || y != nil && expr.Compare(y, x) < 0 {
		return y
	}
	return x
}

func (b *Builder) choose(p Part) choice {
	hash := (uint64(p.Value.Num)<<28 ^ uint64(p.Value.Den)<<12 ^ uint64(p.Set)) * 0x9e3779b97f4a7c15
	known := &b.recent[hash>>(64-recentBits)]
	if known.hand != b.hand || known.Part != p {
		*known = weighed{b.hand, p, b.weigh(p)}
	}
	return known.choice
}

func (b *Builder) weigh(p Part) (c choice) {
	if p.Set.Size() == 1 {
		if b.source.Tile(p.Set) == p.Value {
			c[1] = b.keep(expr.Tile(p.Value))
		}
		return c
	}
	start := len(b.steps)
	b.steps = b.source.AppendSteps(b.steps, p)
	for _, step := range b.steps[start:] {
		var rights []*expr.Node
		if step.Right.Value == Anything {
			rights = b.easyFactors(step.Right.Set)
		} else {
			right := b.choose(step.Right)
			rights = right[:]
		}
		for _, x := range b.choose(step.Left) {
			for _, y := range rights {
				if x == nil || y == nil || expr.Needless(step.Op, x, y) || step.Op == expr.Div && y.Value.Num == 0 {
					continue
				}
				node := expr.Join(step.Op, x, y, p.Value)
				if best := &c[kind(&node)]; *best == nil {
					*best = b.keep(node)
				} else if expr.Compare(&node, *best) < 0 {
					**best = node
				}
			}
		}
	}
	b.steps = b.steps[:start]
	return c
}

func (b *Builder) keep(node expr.Node) *expr.Node {
	if len(b.nodes) == cap(b.nodes) {
		b.nodes = make([]expr.Node, 0, 2*cap(b.nodes)+16)
	}
	b.nodes = append(b.nodes, node)
	return &b.nodes[len(b.nodes)-1]
}
