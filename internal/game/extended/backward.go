package extended

import (
	"math"

	"github.com/reckon/reckon/internal/game/expr"
)

// A part is a set and a value that is asked of it.
type part struct {
	set   *set
	value expr.Value
}

// A way is a last step to a value: a move on a value of the smaller part of a
// split and one of the larger; or a root or factorial, whose operand is large.
type way struct {
	move
	small, large part
	any          bool // many other values of the larger part would do as well
}

// minAsked is how many steps the questions to a set must have taken before a table is considered for it.
const minAsked = 64

// makes reports whether a set makes a value that the rules allow.
func (s *solver) makes(p part) bool {
	t := p.set
	p.value = s.stored(p.value)
	if !t.tabled && (t.size <= 2 || t.asked >= t.review && s.earnsTable(t)) {
		s.build(t)
	}
	if t.tabled {
		return t.table.has(p.value)
	}
	for i := range t.written {
		if s.stored(t.written[i].Value) == p.value {
			return true
		}
	}
	before, asked, found := s.steps, t.asked, false
	s.ways(p, forValues, 1, func(w way) bool {
		found = s.makes(w.large)
		return !found
	})
	t.asked = asked + s.steps - before
	return found
}

func (s *solver) earnsTable(t *set) bool {
	cost := s.cost(t)
	t.review = t.asked + t.asked/2
	return t.asked >= cost && s.affordable(cost)
}

// ways yields the last steps that would give a part its value, if the larger part
// makes what they need. Where many values will do, as in 0 × x, it yields the
// first few that the larger part makes.
func (s *solver) ways(p part, purpose purpose, few int, yield func(way) bool) {
	for _, cut := range p.set.splits {
		moves := cut.movesFor(purpose)
		for _, a := range s.tableOf(cut.small) {
			for _, m := range moves {
				if m.minusLarge || m.minusSmall && a.Num == 0 {
					continue // undoing a step finds the sign of x by itself, and 0 has none
				}
				w := way{move: move{op: m.op, smallLeft: m.smallLeft}, small: part{cut.small, a}, large: part{set: cut.large}}
				if m.minusSmall {
					w.small.value = a.Negated()
				}
				x, answers := undo(w.move, w.small.value, p.value)
				switch w.large.value = x; {
				case answers == many && !s.fillIn(w, p.value, few, yield):
					return
				case answers == none || answers == many:
					continue
				case s.allows(x) && !yield(w):
					return
				}
				if w.large.value.Num = -x.Num; answers == eitherSign && s.allows(w.large.value) && !yield(w) {
					return
				}
			}
			if !s.spend(len(moves)) {
				return
			}
		}
	}
	for _, op := range s.unary {
		if x, ok := undoUnary(op, p.value); ok && s.allows(x) && !yield(way{move: move{op: op}, large: part{p.set, x}}) {
			return
		}
	}
}

// fillIn yields a way with each of the first few values of its larger part that give v.
func (s *solver) fillIn(w way, v expr.Value, few int, yield func(way) bool) bool {
	var seen table
	more := true
	try := func(x expr.Value) {
		left, right := w.operands(w.small.value, x)
		if z, ok := s.apply(w.op, left, right); ok && z == v && seen.add(x) {
			w.large.value, w.any = x, true
			more = yield(w)
		}
	}
	s.values(w.large.set, func(x expr.Value) bool {
		if try(x); more && s.rules.Negate {
			try(x.Negated())
		}
		return more && len(seen.values) < few
	})
	return more
}

// answers says which values x solve an equation.
type answers uint8

const (
	none       answers = iota
	one                // x
	eitherSign         // x and −x
	many
)

func oneIf(x expr.Value, ok bool) (expr.Value, answers) {
	if ok {
		return x, one
	}
	return x, none
}

func manyIf(ok bool) (expr.Value, answers) {
	if ok {
		return expr.Value{}, many
	}
	return expr.Value{}, none
}

// undo solves a op x = v or x op a = v, as the move has it, for x.
func undo(m move, a, v expr.Value) (expr.Value, answers) {
	switch {
	case m.op == expr.Add:
		return oneIf(expr.Apply(expr.Sub, v, a))
	case m.op == expr.Sub && m.smallLeft:
		return oneIf(expr.Apply(expr.Sub, a, v))
	case m.op == expr.Sub:
		return oneIf(expr.Apply(expr.Add, v, a))
	case m.op == expr.Pow && m.smallLeft:
		return logarithm(a, v)
	case m.op == expr.Pow:
		return nthRoot(v, a)
	case a.Num == 0:
		return manyIf(v.Num == 0 && (m.op == expr.Mul || m.smallLeft))
	case m.op == expr.Mul:
		return oneIf(expr.Apply(expr.Div, v, a))
	case m.smallLeft:
		return oneIf(expr.Apply(expr.Div, a, v))
	}
	return oneIf(expr.Apply(expr.Mul, v, a))
}

// height returns the larger of the numerator's size and the denominator. So height(x^n) is height(x)^|n|.
func height(v expr.Value) int64 { return max(v.Num, -v.Num, v.Den) }

// logarithm solves base^x = v.
func logarithm(base, v expr.Value) (expr.Value, answers) {
	step, rest := height(base), height(v)
	if step == 1 {
		return manyIf(v == base || base.Num == -1 && v == expr.Whole(1))
	}
	var x int64
	for ; divides(step, rest); rest /= step {
		x++
	}
	if (base.Den == step) != (v.Den == height(v)) {
		x = -x
	}
	return oneIf(expr.Whole(x), rest == 1 && isPower(base, expr.Whole(x), v))
}

// nthRoot solves x^n = v.
func nthRoot(v, n expr.Value) (expr.Value, answers) {
	degree := max(n.Num, -n.Num)
	switch {
	case n.Den != 1 || degree < 63 && height(v) > 1 && height(v) < 1<<degree:
		return v, none
	case degree == 0:
		return manyIf(v == expr.Whole(1))
	}
	// A whole root of degree 2 or more is below 2^27, and the float is far nearer to it than a half.
	root := func(k int64) int64 {
		switch {
		case degree == 1 || k <= 1:
			return k
		case degree == 2:
			return int64(math.Sqrt(float64(k)))
		}
		return int64(math.Round(math.Exp(math.Log(float64(k)) / float64(degree))))
	}
	x := expr.Value{Num: root(max(v.Num, -v.Num)), Den: root(v.Den)}
	if n.Num < 0 {
		x.Num, x.Den = x.Den, x.Num
	}
	if v.Num < 0 {
		x.Num = -x.Num
	}
	switch {
	case x.Den == 0 || !isPower(x, n, v):
		return v, none
	case degree%2 == 0 && x.Num != 0:
		return x, eitherSign
	}
	return x, one
}

func isPower(x, n, v expr.Value) bool {
	z, foul := expr.Pow.Work(x, n)
	return foul == expr.NoFoul && z == v
}

// undoUnary solves op x = v for an x that is not v.
func undoUnary(op expr.Op, v expr.Value) (expr.Value, bool) {
	if op == expr.Sqrt {
		x, foul := expr.Pow.Work(v, expr.Whole(2))
		return x.Keep(foul == expr.NoFoul && v.Num > 0 && x != v)
	}
	if v == expr.Whole(1) {
		return expr.Whole(0), true
	}
	n, product := int64(3), int64(6)
	for v.Den == 1 && product < v.Num {
		n++
		product *= n
	}
	return expr.Whole(n).Keep(v == expr.Whole(product))
}
