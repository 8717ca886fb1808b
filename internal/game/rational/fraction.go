package rational

import (
	"math/bits"

	"github.com/reckon/reckon/internal/game/expr"
)

// A fraction need not be in lowest terms. Its den is 0 after a division by zero,
// and never negative.
type fraction struct{ num, den int64 }

func fractionOf(v expr.Value) fraction { return fraction{v.Num, v.Den} }

func (f fraction) key() float64 { return float64(f.num) / float64(f.den) }

// equals is exact for fractions with equal keys. Their cross products are below 2^106
// and differ by at most 2^−52 of that, so the low 64 bits decide.
func (f fraction) equals(g fraction) bool { return f.num*g.den == g.num*f.den }

func (f fraction) reduced() expr.Value { return expr.Reduced(f.num, f.den) }

// A move is a step between a value x of the larger part and a of the smaller.
// The first four are numbered as their operators are.
type move uint8

const (
	xPlusA move = iota
	xMinusA
	xTimesA
	xOverA
	aMinusX
	aOverX
)

func (m move) op() expr.Op {
	return [8]expr.Op{expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Sub, expr.Div}[m%8]
}

// inverse returns the move that takes the result of m back to x.
func (m move) inverse() move {
	return [8]move{xMinusA, xPlusA, xOverA, xTimesA, aMinusX, aOverX}[m%8]
}

// moves is a set of moves.
type moves uint8

const products moves = 1<<xTimesA | 1<<xOverA | 1<<aOverX

func movesOf(ops expr.Ops) (all moves) {
	for m := range aOverX + 1 {
		if ops.Has(m.op()) {
			all |= 1 << m
		}
	}
	return all
}

func (s moves) first() move { return move(bits.TrailingZeros8(uint8(s))) }

// undoable returns those of the moves with a whose result tells what x was.
func (s moves) undoable(a fraction) moves {
	if a.num == 0 {
		return s &^ products
	}
	return s
}

// outcomes holds the result of each move.
type outcomes [aOverX + 1]fraction

func (o *outcomes) of(x, a fraction) {
	p, q, den := x.num*a.den, a.num*x.den, x.den*a.den
	o[xPlusA], o[xMinusA], o[aMinusX] = fraction{p + q, den}, fraction{p - q, den}, fraction{q - p, den}
	o[xTimesA], o[xOverA], o[aOverX] = fraction{x.num * a.num, den}, quotient(p, q), quotient(q, p)
}

func quotient(p, q int64) fraction {
	sign := q>>63 | 1
	return fraction{sign * p, sign * q}
}

// keeps reports whether f may come up along the way.
func (h *hand) keeps(f fraction) bool {
	return f.den != 0 && f.num >= h.least && (!h.whole || f.den == 1 || f.num%f.den == 0)
}
