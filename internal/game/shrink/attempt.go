package shrink

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reckon/reckon/internal/count/arrange"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/rational"
	"github.com/reckon/reckon/internal/game/saturate"
	"github.com/reckon/reckon/internal/game/sixtile"
)

// An attempt works from both ends. It combines numbers at hand, and it undoes last steps: to make 7,013 with a 13 and
// a 70 at hand, it is enough to make 100.
type attempt struct {
	*search
	number uint64 // how many attempts came before this one
	source rand.PCG
	domain expr.Domain // the values that this attempt allows itself, which may be fewer than the rules do
	rough  bool        // the attempt is after a near result, in case the target is never found

	hand []*expr.Node // in random order
	want expr.Value   // what the hand must make
	last []lastStep   // from the target back to want
}

// A lastStep is x op with, or if it is turned, with op x.
type lastStep struct {
	op     expr.Op
	with   *expr.Node
	turned bool
}

const (
	// plainAttempts is the number of attempts that take only the steps that a person would. They solve nearly every
	// ordinary hand. After them, every other attempt begins with steps of any kind.
	plainAttempts = 16
	// sample is the number of numbers at hand among which a last step is chosen.
	sample = 12
)

func (a *attempt) below(n int) int { return arrange.Below(&a.source, n) }

// run makes the hand smaller, step by step, until an exact engine can take it. While what is wanted is large, each
// step undoes a last step. After that the spare numbers are dropped or, if all must be used, combined.
func (a *attempt) run(ctx context.Context) {
	a.deal()
	if a.number >= plainAttempts && a.number%2 == 0 {
		a.stir()
	}
	exactFrom := 6
	if a.rough {
		exactFrom = 4 // the nearest result of more numbers is slow to find
	}
	// The last few numbers are likely to make anything up to some bulk. That depends on the tiles and the rules, so
	// each attempt guesses it anew, from a random tile.
	easy := saturate.Mul(bulk(a.hand[0].Value), 1<<a.below(8))
	for len(a.hand) > 1 {
		switch {
		case len(a.hand) <= exactFrom && a.finish(ctx):
			return
		case bulk(a.want) > easy && (a.divide() || a.undo(sample, bulk(a.want))):
		case !a.Rules.UseAll:
			a.hand = a.hand[:len(a.hand)-1]
		case !a.extend() && !a.combine(sample, 0):
			return
		}
	}
	a.complete(a.hand[0])
}

// deal begins the attempt. Its random numbers depend only on the puzzle and on its number.
func (a *attempt) deal() {
	a.source.Seed(a.seed, a.number)
	a.hand, a.last, a.want, a.domain = a.hand[:0], a.last[:0], a.Target, a.plain
	for i := range a.leaves {
		j := a.below(i + 1)
		a.hand = append(a.hand, nil)
		a.hand[i], a.hand[j] = a.hand[j], &a.leaves[i]
	}
	a.work += workOfTile * int64(len(a.hand))
	if a.rough = !a.Exact && a.number >= plainAttempts && a.below(4) == 0; a.rough && a.best != nil {
		// The target may be out of reach, so this aims at any result that would be nearer than the best.
		distance := a.Distance(a.best.Value)
		a.want.Num += arrange.Below(&a.source, 2*distance+1) - distance
	}
	if a.Rules.Negate && a.number >= plainAttempts && (a.want.Num < 0 || a.HasNegativeTile()) && a.below(2) == 0 {
		a.want = a.want.Negated()
	}
}

// stir makes the numbers that an awkward hand lacks: threes from ones, small differences from huge tiles, or one sum
// of all the tiles that are in the way.
func (a *attempt) stir() {
	if a.below(4) == 0 {
		a.domain = a.Rules.Domain
	}
	// Each step is the best of up to 64 pairs, and aims at a bulk from 0 to 127.
	steps, pairs, ideal := a.below(len(a.hand)-1), 1<<a.below(7), int64(1)<<a.below(8)-1
	switch a.below(3) {
	case 0:
		for ; steps > 0 && a.combine(pairs, ideal); steps-- {
		}
	case 1:
		for ; steps > 0 && a.level(pairs, ideal); steps-- {
		}
	default: // one running total, which is moved to the front so that it becomes part of the last step
		for ; steps > 0 && a.extend(); steps-- {
		}
		a.hand[0], a.hand[len(a.hand)-1] = a.hand[len(a.hand)-1], a.hand[0]
		a.undo(1, math.MaxInt64)
	}
}

// bulk measures how unwieldy a value is. A fraction is far more so than a whole number of its size.
func bulk(v expr.Value) int64 {
	if v.Den == 1 {
		return v.Abs().Num
	}
	return saturate.Mul(game.Height(v), saturate.Mul(v.Den, 64))
}

// take removes a number from the hand. The last number takes its place.
func (a *attempt) take(i int) *expr.Node {
	n, end := a.hand[i], len(a.hand)-1
	a.hand[i], a.hand = a.hand[end], a.hand[:end]
	return n
}

// A choice is the best step that was seen so far, on the numbers at two places in the hand.
type choice struct {
	op    expr.Op
	i, j  int
	value expr.Value // zero if there is no step yet
	miss  int64      // how far the bulk of the value is from the ideal
}

// consider looks for a step on two numbers whose bulk is nearer to the ideal than that of the choice.
// It tries the operators up to lastOp.
func (a *attempt) consider(c *choice, i, j int, ideal int64, lastOp expr.Op) {
	for op := expr.Add; op <= lastOp; op++ {
		if v, ok := a.apply(op, a.hand[i].Value, a.hand[j].Value, a.domain); ok {
			if miss := max(bulk(v)-ideal, ideal-bulk(v)); c.value.Den == 0 || miss < c.miss {
				*c = choice{op, i, j, v, miss}
			}
		}
	}
}

// play takes the chosen step, if there is one, and puts its result at the end of the hand.
func (a *attempt) play(c choice) bool {
	if c.value.Den == 0 {
		return false
	}
	a.work += workOfJoin
	result := join(c.op, a.hand[c.i], a.hand[c.j], c.value)
	a.take(max(c.i, c.j))
	a.take(min(c.i, c.j))
	a.hand = append(a.hand, result)
	return true
}

// extend takes one more number into the last, and keeps the result small. Spare tiles so become one running total,
// such as 57 − 31 + 80 − 92, which is easy to follow.
func (a *attempt) extend() bool {
	var c choice
	end, lastOp := len(a.hand)-1, expr.Div
	if a.number < plainAttempts && a.Rules.Ops.Has(expr.Add) && a.Rules.Ops.Has(expr.Sub) {
		lastOp = expr.Sub // so that the total needs no brackets
	}
	for j := max(end-2, 0); j < end; j++ {
		a.consider(&c, end, j, 0, lastOp)
	}
	return a.play(c)
}

// combine looks at some random pairs, and takes the step whose bulk is nearest to the ideal.
func (a *attempt) combine(pairs int, ideal int64) bool {
	var c choice
	for range pairs {
		i := a.below(len(a.hand))
		a.consider(&c, i, a.other(i), ideal, expr.Div)
	}
	return a.play(c)
}

// level is combine for pairs that all have the bulkiest number in them.
func (a *attempt) level(pairs int, ideal int64) bool {
	var c choice
	top := 0
	for i, n := range a.hand {
		if bulk(n.Value) > bulk(a.hand[top].Value) {
			top = i
		}
	}
	for range pairs {
		a.consider(&c, top, a.other(top), ideal, expr.Div)
	}
	return a.play(c)
}

// other returns a random place in the hand that is not i.
func (a *attempt) other(i int) int { return (i + 1 + a.below(len(a.hand)-1)) % len(a.hand) }

// undo chooses the last step, with one of the first few numbers, that leaves the least to make. It reports false if
// no step leaves a bulk below the limit.
func (a *attempt) undo(few int, limit int64) bool {
	var best lastStep
	var at int
	var rest expr.Value
	for i, n := range a.hand[:min(few, len(a.hand))] {
		for _, step := range [...]lastStep{{expr.Add, n, false}, {expr.Sub, n, false}, {expr.Sub, n, true},
			{expr.Mul, n, false}, {expr.Div, n, false}, {expr.Div, n, true}} {
			// To find x, want = x op n is undone by the inverse operator, op^1. But want = n − x gives x = n − want,
			// and likewise for ÷.
			op, x, y := step.op^1, a.want, n.Value
			if step.turned {
				op, x, y = step.op, y, x
			}
			if a.Rules.Ops.Has(step.op) && (n.Value.Num != 0 || step.op < expr.Mul) {
				if v, ok := a.within(a.domain, op, x, y); ok && bulk(v) < limit {
					best, at, rest, limit = step, i, v, bulk(v)
				}
			}
		}
	}
	if best.with != nil {
		a.take(at)
		a.want, a.last = rest, append(a.last, best)
	}
	return best.with != nil
}

// divide chooses the last steps x × b, or x × b ± c, with the largest b that leaves a whole x to make.
func (a *attempt) divide() bool {
	if !a.Rules.Ops.Has(expr.Mul) || a.want.Den != 1 {
		return false
	}
	few := a.hand[:min(sample, len(a.hand))]
	var best struct {
		b, c int // places in the hand; they are equal if there is no c
		op   expr.Op
		x    int64
	}
	// Some of the attempts that are after a near result divide by anything, and drop the remainder.
	largest, careless := int64(1), a.rough && a.number%3 == 0
	for i, b := range few {
		size := b.Value.Abs().Num
		if b.Value.Den != 1 || size <= largest {
			continue
		}
		a.work += workOfDivisor
		try := func(j int, op expr.Op, product int64) bool {
			ok := (careless || product%size == 0) && a.domain.Holds(expr.Whole(product/b.Value.Num))
			if ok {
				largest, best.b, best.c, best.op, best.x = size, i, j, op, product/b.Value.Num
			}
			return ok
		}
		if try(i, expr.Mul, a.want.Num) || len(a.hand) < 3 {
			continue
		}
		for j, c := range few {
			if j != i && c.Value.Den == 1 && (a.Rules.Ops.Has(expr.Add) && try(j, expr.Add, a.want.Num-c.Value.Num) ||
				a.Rules.Ops.Has(expr.Sub) && try(j, expr.Sub, a.want.Num+c.Value.Num)) {
				break
			}
		}
	}
	if largest == 1 {
		return false
	}
	if best.c != best.b {
		a.last = append(a.last, lastStep{op: best.op, with: few[best.c]})
	}
	a.want, a.last = expr.Whole(best.x), append(a.last, lastStep{op: expr.Mul, with: few[best.b]})
	if a.take(max(best.b, best.c)); best.c != best.b {
		a.take(min(best.b, best.c))
	}
	return true
}

// finish asks an exact engine for what is wanted. It reports false if the numbers are too large for that.
func (a *attempt) finish(ctx context.Context) bool {
	p := game.Puzzle{Target: a.want, Tiles: make([]expr.Value, len(a.hand)), Exact: !a.rough || a.want.Den != 1,
		Rules: expr.Rules{UseAll: a.Rules.UseAll, Domain: a.domain, Ops: a.Rules.Ops}}
	for i, n := range a.hand {
		p.Tiles[i] = n.Value
	}
	if !a.want.Bounded() {
		return false
	}
	best, work := rational.Best, int64(workOfRational)
	if p.Exact && sixtile.MaxTiles(p.Rules) > 0 {
		best, work = sixtile.Best, workOfSixtile
	}
	tree, err := best(ctx, p)
	if a.work += workOfJoin; err == game.ErrHandOver {
		return false
	}
	if a.work += work >> (2 * (6 - len(a.hand))); tree != nil {
		a.complete(a.graft(tree))
	}
	return true
}

// graft returns a tree of the exact engine with each leaf replaced by the number at hand that it stands for.
func (a *attempt) graft(tree *expr.Node) *expr.Node {
	if tree.Left == nil {
		return a.take(slices.IndexFunc(a.hand, func(n *expr.Node) bool { return n.Value == tree.Value }))
	}
	return join(tree.Op, a.graft(tree.Left), a.graft(tree.Right), tree.Value)
}

// complete takes the last steps, and offers the result. The tree need not have the value that was wanted, so each
// step is worked and judged anew.
func (a *attempt) complete(tree *expr.Node) {
	for _, step := range slices.Backward(a.last) {
		x, y := tree, step.with
		if step.turned {
			x, y = y, x
		}
		v, ok := a.apply(step.op, x.Value, y.Value, a.Rules.Domain)
		if a.work += workOfJoin; !ok {
			return
		}
		tree = join(step.op, x, y, v)
	}
	a.offer(tree)
}
