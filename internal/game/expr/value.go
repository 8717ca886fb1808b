// Package expr holds the arithmetic of the numbers game: exact values, the
// trees that make them, how hard a tree is for a person, when two trees are the
// same solution, and how they are printed.
package expr

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// A Value is a fraction in lowest terms. Den is positive, and Num is never
// math.MinInt64, so it can be negated.
//
// The zero Value is no number, and no domain holds it. Every operation that fails
// returns it, so a result that has wrapped around can never pass for a number.
type Value struct{ Num, Den int64 }

// Whole returns n as a Value.
func Whole(n int64) Value { return Value{n, 1} }

// Abs returns v without its sign.
func (v Value) Abs() Value { return Value{abs(v.Num), v.Den} }

// Negated returns −v.
func (v Value) Negated() Value { return Value{-v.Num, v.Den} }

// String returns v as "24" or "-8/3".
func (v Value) String() string {
	if v.Den == 1 {
		return strconv.FormatInt(v.Num, 10)
	}
	return strconv.FormatInt(v.Num, 10) + "/" + strconv.FormatInt(v.Den, 10)
}

// Compare orders two values by size.
func (v Value) Compare(w Value) int {
	if v.Den == w.Den || (v.Num < 0) != (w.Num < 0) {
		return cmp.Compare(v.Num, w.Num)
	}
	vHigh, vLow := bits.Mul64(uint64(abs(v.Num)), uint64(w.Den))
	wHigh, wLow := bits.Mul64(uint64(abs(w.Num)), uint64(v.Den))
	order := cmp.Or(cmp.Compare(vHigh, wHigh), cmp.Compare(vLow, wLow))
	if v.Num < 0 {
		return -order
	}
	return order
}

// Holds reports whether v may come up along the way.
func (d Domain) Holds(v Value) bool {
	return d == Rational && v.Den != 0 || v.Den == 1 && (v.Num > 0 || v.Num == 0 && d == Natural)
}

// Apply returns x op y. It reports false for a division by zero, and for a
// result whose lowest terms do not fit a Value.
func Apply(op Op, x, y Value) (Value, bool) {
	switch op {
	case Sub:
		op, y.Num = Add, -y.Num
	case Div:
		if y.Num == 0 {
			return Value{}, false
		}
		op, y = Mul, Value{y.Den * int64(cmp.Compare(y.Num, 0)), abs(y.Num)}
	}
	if abs(x.Num)|abs(y.Num)|x.Den|y.Den < 1<<31 { // nearly always, and nothing can overflow
		if op == Mul {
			return Reduced(x.Num*y.Num, x.Den*y.Den), true
		}
		if x.Den == 1 || y.Den == 1 { // adding a whole number keeps lowest terms
			return Value{x.Num*y.Den + y.Num*x.Den, x.Den * y.Den}, true
		}
	}
	den, denFits := product(x.Den, y.Den)
	var num int64
	var numFits bool
	if op == Mul {
		num, numFits = product(x.Num, y.Num)
	} else {
		left, leftFits := product(x.Num, y.Den)
		right, rightFits := product(y.Num, x.Den)
		num = left + right
		numFits = leftFits && rightFits && (num^left)&(num^right) >= 0 && num != math.MinInt64
	}
	switch {
	case denFits && numFits:
		return Reduced(num, den), true
	case denFits && den == 1:
		return Value{}, false
	}
	return applyWide(op, x, y)
}

// Reduced returns num ÷ den in lowest terms. The denominator must be positive.
func Reduced(num, den int64) Value {
	if den != 1 {
		if common := gcd(abs(num), den); common != 1 {
			return Value{num / common, den / common}
		}
	}
	return Value{num, den}
}

// applyWide adds or multiplies where 64 bits fail before the result is reduced.
func applyWide(op Op, x, y Value) (Value, bool) {
	r := big.NewRat(x.Num, x.Den)
	if op == Add {
		r.Add(r, big.NewRat(y.Num, y.Den))
	} else {
		r.Mul(r, big.NewRat(y.Num, y.Den))
	}
	return FromRat(r)
}

// FromRat returns r as a Value, if it fits one.
func FromRat(r *big.Rat) (Value, bool) {
	if r.Num().BitLen() > 63 || r.Denom().BitLen() > 63 {
		return Value{}, false
	}
	return Value{r.Num().Int64(), r.Denom().Int64()}, true
}

// Keep returns v if ok is set, and otherwise fails as an operation does.
func (v Value) Keep(ok bool) (Value, bool) {
	if !ok {
		return Value{}, false
	}
	return v, true
}

func product(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(abs(x)), uint64(abs(y)))
	return x * y, high == 0 && low <= math.MaxInt64
}

func gcd(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	return x
}

func abs(n int64) int64 { return max(n, -n) }
