package search

import (
	"math/bits"

	"github.com/reckon/reckon/internal/game/expr"
)

// Among fractions, few of the values in a window lead to a whole result, and to
// work one out takes a GCD at every step. So they are sieved first, modulo 2^64.
//
// Any run of moves takes x = p/q to (αp + βq) / (γp + δq), for whole α to δ. If
// that is the whole number low + k, then with N the numerator less low times the
// denominator D, N = k × D. Write D as 2^s × odd. Then N × odd^−1 is k × 2^s modulo
// 2^64, and turning it right by s bits leaves the low 64 − s bits of k. So it is
// at most k, and nothing in the window is lost. What is not whole turns into
// noise, which is seldom that small (Granlund and Montgomery, 1994).

// A linear form in the numerator and denominator of x.
type linear struct{ p, q uint64 }

func (l linear) of(x expr.Value) uint64 { return l.p*uint64(x.Num) + l.q*uint64(x.Den) }

// A homography takes x to a numerator and a denominator, modulo 2^64.
type homography struct{ num, den linear }

var identity = homography{linear{1, 0}, linear{0, 1}}

// after returns the homography that makes a move and then does what h does.
func (h homography) after(m move, a expr.Value) homography {
	return homography{h.num.after(m, a), h.den.after(m, a)}
}

func (l linear) after(m move, a expr.Value) linear {
	n, d := uint64(a.Num), uint64(a.Den)
	switch m {
	case xPlusA:
		return linear{l.p * d, l.q*d + l.p*n}
	case xMinusA:
		return linear{l.p * d, l.q*d - l.p*n}
	case aMinusX:
		return linear{-l.p * d, l.q*d + l.p*n}
	case xTimesA:
		return linear{l.p * n, l.q * d}
	case xOverA:
		return linear{l.p * d, l.q * n}
	}
	return linear{l.q * d, l.p * n}
}

// less returns the homography that does what h does and subtracts low.
func (h homography) less(low int64) homography {
	return homography{linear{h.num.p - uint64(low)*h.den.p, h.num.q - uint64(low)*h.den.q}, h.den}
}

// quotient returns the low bits of num ÷ den, if that is whole: all but as many
// as den has zeros at its end.
func quotient(num, den uint64) uint64 {
	zeros := bits.TrailingZeros64(den | 1<<63)
	odd := den >> zeros
	// The inverse starts right to 5 bits, and each of Newton's steps doubles that.
	inverse := 3*odd ^ 2
	e := 1 - odd*inverse
	e2 := e * e
	e4 := e2 * e2
	return bits.RotateLeft64(num*inverse*(1+e)*(1+e2)*(1+e4)*(1+e4*e4), -zeros)
}

// firstWhole returns the first index of t, from at, whose key is above high or
// whose value h may take to a whole number from 0 to width; or the length of t.
func (h homography) firstWhole(t *table, at int, high int64, width uint64) int {
	keys, xs := t.keys, t.fractions[:len(t.keys)]
	for uint(at) < uint(len(keys)) && keys[at] <= high && quotient(h.num.of(xs[at]), h.den.of(xs[at])) > width {
		at++
	}
	return at
}

// toNextWhole narrows the window of x in the last step. If no value is 0 or less,
// x + a must get to the next whole number. That is worth a rule of its own, as
// without − many values are tiny, and a tile plus any of them is near.
func (h *hand) toNextWhole(want window, m move, a expr.Value) window {
	if m != xPlusA || h.signed || h.rules.Ops.Has(expr.Sub) || h.tiles[0].Num == 0 {
		return want
	}
	least := approximate(expr.Value{Num: a.Den - a.Num%a.Den, Den: a.Den})
	return window{max(want.low, widened(least, least).low), want.high}
}
