package expr

import "strings"

// Ops is a set of the four operators of arithmetic.
type Ops uint8

// AllOps holds all four.
const AllOps Ops = 1<<Add | 1<<Sub | 1<<Mul | 1<<Div

// Has reports whether op is in the set.
func (s Ops) Has(op Op) bool { return s&(1<<op) != 0 }

// A Domain is the set of values allowed along the way.
type Domain uint8

// The domains, each holding the one before.
const (
	Positive Domain = iota
	Natural
	Rational
)

// Extras is a set of things that a game may allow beyond + − × ÷.
type Extras uint8

// The extras.
const (
	Power Extras = 1 << iota
	Root
	Factorial
	Concat
	Decimal
	Recurring

	AllExtras = Recurring<<1 - 1
)

// ExtraNames has the name of each extra, from the lowest bit up.
var ExtraNames = [...]string{"power", "root", "factorial", "concat", "decimal", "recurring"}

// String returns the names with commas between them, such as "power,concat".
func (s Extras) String() string {
	var names []string
	for i, name := range ExtraNames {
		if s>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// Has reports whether all of some are in the set.
func (s Extras) Has(some Extras) bool { return s&some == some }

// Rules are a game's rules, checked and in the form that the search reads.
type Rules struct {
	UseAll  bool
	Domain  Domain
	Ops     Ops
	With    Extras
	InOrder bool
	// Negate allows a minus sign before any value, which uses no tile. It is set
	// only where values are rational and both + and − are allowed.
	Negate bool
}

// Extended reports whether the rules have extras or fix the order of the tiles.
func (r Rules) Extended() bool { return r.With != 0 || r.InOrder }

// Allows reports whether an operator may be used.
func (r Rules) Allows(op Op) bool {
	switch {
	case op <= Div:
		return r.Ops.Has(op)
	case op == Neg:
		return r.Negate
	}
	return r.With.Has(Operators[op].Needs)
}
