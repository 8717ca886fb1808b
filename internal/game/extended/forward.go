package extended

import (
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
	"github.com/reckon/reckon/internal/progress"
)

// maxHeld bounds the values in tables, at 24 to 48 bytes each. A set that would
// pass it is generated afresh whenever it is needed.
const maxHeld = 6 << 20

// apply returns x op y, or op x, if the rules allow that value.
func (s *solver) apply(op expr.Op, x, y expr.Value) (z expr.Value, ok bool) {
	if op <= expr.Div {
		z, ok = expr.Apply(op, x, y)
	} else {
		var foul expr.Foul
		z, foul = op.Work(x, y)
		ok = foul == expr.NoFoul
	}
	return z.Keep(ok && s.allows(z))
}

func (s *solver) allows(v expr.Value) bool {
	return s.rules.Domain.Holds(v) && (s.rules.With == 0 || v.Bounded())
}

// stored returns v as tables hold it. Under negation that is its size, since a set makes both signs or neither.
func (s *solver) stored(v expr.Value) expr.Value {
	if s.rules.Negate {
		return v.Abs()
	}
	return v
}

// withUnary yields v, and all that roots and factorials turn it into.
func (s *solver) withUnary(v expr.Value, yield func(expr.Value) bool) bool {
	if v = s.stored(v); !yield(v) {
		return false
	}
	for _, op := range s.unary {
		if op == expr.Fact && (v.Num > expr.MaxFactorial || v.Den != 1) { // nearly always, which saves the call
			continue
		}
		if z, foul := op.Work(v, v); foul == expr.NoFoul && z != v && !s.withUnary(z, yield) {
			return false
		}
	}
	return true
}

// values yields all that a set makes, and reports whether it got to the end. A
// set without a table yields values more than once, but first in the same order.
func (s *solver) values(t *set, yield func(expr.Value) bool) bool {
	if t.tabled {
		for _, v := range t.table.values {
			if !yield(v) {
				return false
			}
		}
		return true
	}
	for i := range t.written {
		if !s.withUnary(t.written[i].Value, yield) {
			return false
		}
	}
	for _, cut := range t.splits {
		if !s.splitValues(cut, yield) {
			return false
		}
	}
	return true
}

func (s *solver) splitValues(cut split, yield func(expr.Value) bool) bool {
	smalls, moves := s.tableOf(cut.small), cut.moves[forValues]
	return s.values(cut.large, func(x expr.Value) bool {
		for _, a := range smalls {
			for _, m := range moves {
				left, right := m.operands(a, x)
				if z, ok := s.apply(m.op, left, right); ok && !s.withUnary(z, yield) {
					return false
				}
			}
		}
		return s.spend(len(smalls) * len(moves))
	})
}

// tableOf returns the values of a set, and builds its table if need be.
func (s *solver) tableOf(t *set) []expr.Value {
	if !t.tabled {
		s.build(t)
	}
	return t.table.values
}

func (s *solver) build(t *set) {
	for _, cut := range t.splits {
		s.tableOf(cut.large)
	}
	t.table = table{}
	s.values(t, func(v expr.Value) bool { t.table.add(v); return true })
	if t.tabled = !s.stopped; t.tabled {
		s.held += len(t.table.values)
	}
}

// tabulateParts builds a table for each part of a set, as far as maxHeld leaves room.
func (s *solver) tabulateParts(t *set, seen map[*set]bool) {
	for _, cut := range t.splits {
		for _, p := range []*set{cut.small, cut.large} {
			if !p.tabled && !seen[p] {
				seen[p] = true
				if s.tabulateParts(p, seen); s.affordable(s.cost(p)) {
					s.build(p)
				}
			}
		}
	}
}

func (s *solver) affordable(steps int64) bool { return steps <= int64(maxHeld-s.held)/2 }

// cost estimates the steps that it takes to generate a set's values from those of its parts.
func (s *solver) cost(t *set) int64 {
	steps := int64(len(t.written))
	for _, cut := range t.splits {
		pairs := saturate.Mul(s.count(cut.small), s.count(cut.large))
		steps = saturate.Add(steps, saturate.Mul(pairs, int64(len(cut.moves[forValues]))))
	}
	return steps
}

// count estimates the values of a set. About half of all steps give a new one.
func (s *solver) count(t *set) int64 {
	if t.tabled {
		return int64(len(t.table.values))
	}
	return s.cost(t)/2 + 1
}

// sweep yields every whole value of every root, small roots first, and some more than once.
// Under negation it leaves out those below 0, unless negatives is set.
func (s *solver) sweep(negatives bool, yield func(root *set, whole int64) bool) {
	var splits int64
	for _, root := range s.roots {
		splits += int64(len(root.splits))
	}
	meter, seen := progress.Start(s.ctx, splits), map[*set]bool{}
	for _, root := range s.roots {
		found := func(v expr.Value) bool {
			return v.Den != 1 || yield(root, v.Num) && (!s.rules.Negate || !negatives || yield(root, -v.Num))
		}
		for i := range root.written {
			if !s.withUnary(root.written[i].Value, found) {
				return
			}
		}
		if !s.hurried {
			s.tabulateParts(root, seen)
		}
		for _, cut := range root.splits {
			if !s.sweepSplit(cut, found) {
				return
			}
			meter.Add(1)
		}
	}
}

// sweepSplit passes over the steps that give a fraction: neither a root nor a
// factorial makes a whole number of one.
func (s *solver) sweepSplit(cut split, yield func(expr.Value) bool) bool {
	smalls, moves := s.tableOf(cut.small), cut.moves[forValues]
	noMinus := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.minusSmall || m.minusLarge })
	noPowers := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.op == expr.Pow })
	return s.values(cut.large, func(x expr.Value) bool {
		for _, a := range smalls {
			useful := moves
			if a.Den != 1 && x.Den != 1 { // an exponent is whole
				useful = noPowers
			} else if a.Num != 1 && x.Num != 1 { // a negative exponent gives a whole number only from a base 1/n
				useful = noMinus
			}
			for _, m := range useful {
				if left, right := m.operands(a, x); mayBeWhole(m.op, left, right) {
					if z, ok := s.apply(m.op, left, right); ok && z.Den == 1 && !s.withUnary(z, yield) {
						return false
					}
				}
			}
		}
		return s.spend(len(smalls) * len(moves))
	})
}

// mayBeWhole rules out most fractions without a GCD. The operands are in lowest
// terms, so a denominator can cancel only against the other operand.
func mayBeWhole(op expr.Op, x, y expr.Value) bool {
	switch op {
	case expr.Mul:
		return divides(x.Den, y.Num) && divides(y.Den, x.Num)
	case expr.Div:
		return divides(x.Den, y.Den) && y.Num != 0 && divides(max(y.Num, -y.Num), x.Num)
	case expr.Pow:
		return y.Den == 1 && (y.Num == 0 || y.Num > 0 && x.Den == 1 || y.Num < 0 && x.Abs().Num == 1)
	}
	return x.Den == y.Den
}

func divides(d, n int64) bool { return d == 1 || n == 0 || d <= max(n, -n) && n%d == 0 }
