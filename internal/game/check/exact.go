package check

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/notation"
)

// An exact is a fraction of any size, in lowest terms. Nearly all are small, and
// then need no memory. The zero exact is undefined: it comes of dividing by 0.
type exact struct {
	over, under int64
	large       *big.Rat // in place of the two
}

func exactWhole(n int64) exact { return exact{over: n, under: 1} }

func exactRatio(over, under int64) exact {
	if under == 0 {
		return exact{}
	}
	if under < 0 {
		over, under = -over, -under
	}
	if under == 1 {
		return exactWhole(over)
	}
	a, b := max(over, -over), under
	for b != 0 {
		a, b = b, a%b
	}
	return exact{over: over / a, under: under / a}
}

func exactValue(v expr.Value) exact { return exact{over: v.Num, under: v.Den} }

// maxDigits bounds the numbers that are read. What 100 tiles below 2^53 make or
// spell has a numerator and a denominator of at most 1,626 digits.
const maxDigits = 1700

// exactNumber is undefined for a number that is too long to be right.
func exactNumber(n notation.Number) exact {
	switch {
	case n.Digits == "":
		return exactWhole(n.Small)
	case len(n.Digits) > maxDigits:
		return exact{}
	case n.HasPoint():
		digits, recurs := strings.CutSuffix(n.Digits, "~")
		x := exactNumber(notation.WholeNumber(strings.Replace(digits, ".", "", 1)))
		if recurs {
			x = x.apply(expr.Add, exactRatio(int64(digits[len(digits)-1]-'0'), 9))
		}
		return x.apply(expr.Mul, lastPlace(digits))
	}
	large, _ := new(big.Rat).SetString(n.Digits)
	return exact{large: large}
}

// lastPlace returns what the last place of a decimal is worth: 1/100 for "2.67".
func lastPlace(decimal string) exact {
	_, places, _ := strings.Cut(decimal, ".")
	return exactWhole(1).apply(expr.Div, exactNumber(notation.WholeNumber("1"+strings.Repeat("0", len(places)))))
}

func exactLiteral(l notation.Literal) exact {
	x := exactNumber(l.Over).apply(expr.Div, exactNumber(l.Under))
	if l.Negative {
		return x.negated()
	}
	return x
}

// literal is the reverse of exactLiteral. It gives 0/0 if x is undefined.
func (x exact) literal() notation.Literal {
	text, negative := strings.CutPrefix(cmp.Or(x.String(), "0/0"), "-")
	over, under, _ := strings.Cut(text, "/")
	return notation.Literal{Negative: negative, Over: notation.WholeNumber(over), Under: notation.WholeNumber(cmp.Or(under, "1"))}
}

func (x exact) negated() exact { return exactWhole(0).apply(expr.Sub, x) }

func (x exact) undefined() bool { return x.under == 0 && x.large == nil }

// isSmall reports whether x is so small that a sum of two products of such numbers stays below 2^63.
func (x exact) isSmall() bool { return x.large == nil && max(x.over, -x.over, x.under) < 1<<31 }

func (x exact) rat() *big.Rat {
	if x.large != nil {
		return x.large
	}
	return big.NewRat(x.over, x.under)
}

func (x exact) sign() int {
	if x.large != nil {
		return x.large.Sign()
	}
	return cmp.Compare(x.over, 0)
}

func (x exact) isWhole() bool { return x.under == 1 || x.large != nil && x.large.IsInt() }

func (x exact) int64() (int64, bool) {
	if x.large != nil {
		return x.large.Num().Int64(), x.large.IsInt() && x.large.Num().IsInt64()
	}
	return x.over, x.under == 1
}

// value reports false if x is undefined or does not fit.
func (x exact) value() (expr.Value, bool) {
	if x.large != nil {
		return expr.Value{Num: x.large.Num().Int64(), Den: x.large.Denom().Int64()}, x.large.Num().BitLen() < 64 && x.large.Denom().BitLen() < 64
	}
	return expr.Value{Num: x.over, Den: x.under}, x.under != 0
}

func (x exact) bounded() bool {
	v, ok := x.value()
	return ok && v.Bounded()
}

// operate applies the operation of a node to x and y. An operation of one operand ignores y.
func (x exact) operate(node *notation.Node, y exact) exact {
	if node.Kind == notation.Negation {
		return x.negated()
	}
	return x.apply(node.Op, y)
}

// applyExtra works a power, a root or a factorial, which have no value past the bound.
func (x exact) applyExtra(op expr.Op, y exact) (exact, expr.Foul) {
	if !x.bounded() || op == expr.Pow && !y.bounded() {
		return exact{}, expr.PastBound
	}
	a, _ := x.value()
	b, _ := y.value()
	z, foul := op.Work(a, b)
	return exactValue(z), foul
}

func (x exact) apply(op expr.Op, y exact) exact {
	if op > expr.Div {
		z, _ := x.applyExtra(op, y)
		return z
	}
	if x.undefined() || y.undefined() || op == expr.Div && y.sign() == 0 {
		return exact{}
	}
	if x.isSmall() && y.isSmall() {
		switch op {
		case expr.Add:
			return exactRatio(x.over*y.under+y.over*x.under, x.under*y.under)
		case expr.Sub:
			return exactRatio(x.over*y.under-y.over*x.under, x.under*y.under)
		case expr.Mul:
			return exactRatio(x.over*y.over, x.under*y.under)
		}
		return exactRatio(x.over*y.under, x.under*y.over)
	}
	z := new(big.Rat)
	switch op {
	case expr.Add:
		z.Add(x.rat(), y.rat())
	case expr.Sub:
		z.Sub(x.rat(), y.rat())
	case expr.Mul:
		z.Mul(x.rat(), y.rat())
	case expr.Div:
		z.Quo(x.rat(), y.rat())
	}
	return exact{large: z}
}

// is reports whether a stated result is exactly x.
func (x exact) is(claim notation.Literal) bool {
	if x.under == 1 && x.over > 0 && x.over == claim.Over.Small && claim.Under.Small == 1 {
		return !claim.Negative
	}
	return x.equals(exactLiteral(claim))
}

func (x exact) equals(y exact) bool {
	gap := x.apply(expr.Sub, y)
	return !gap.undefined() && gap.sign() == 0
}

// String returns "24" or "-49/2", and "" if x is undefined.
func (x exact) String() string {
	switch {
	case x.large != nil:
		return x.large.RatString()
	case x.under == 0:
		return ""
	case x.under == 1:
		return strconv.FormatInt(x.over, 10)
	}
	return strconv.FormatInt(x.over, 10) + "/" + strconv.FormatInt(x.under, 10)
}

func (x exact) brief() string { return shorten(x.String()) }

// operand returns x as it stands beside an operator.
func (x exact) operand() string {
	text := cmp.Or(x.brief(), "?")
	if strings.ContainsAny(text, "-/") {
		return "(" + text + ")"
	}
	return text
}

// shorten keeps a long number from swamping a reason.
func shorten(digits string) string {
	const kept = 18
	if len(digits) <= 3*kept {
		return digits
	}
	return digits[:kept] + "…" + digits[len(digits)-kept:]
}
