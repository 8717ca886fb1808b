package numbers

import (
	"strconv"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// Rules say what an answer may do. The zero Rules are Countdown's: any of the
// tiles, whole numbers from 1, all four operators.
type Rules struct {
	UseAll bool   // every tile must be used
	Values Values // what may come up along the way
	Ops    string // the operators allowed, out of "+-*/"; empty means all

	With    Extras `json:",omitzero"` // what is allowed besides
	InOrder bool   `json:",omitzero"` // the tiles appear from left to right as they are given

	// NoNegation forbids a minus sign before a value, as in -2 + 6. Otherwise that is
	// allowed wherever values are Rational and both + and − are among the operators.
	NoNegation bool `json:",omitzero"`
}

// Extras is a set of things that rules may allow beyond + − × ÷, such as
// Power|Concat. With any of them, every value along the way must have a
// numerator and a denominator below 2^53 in size.
type Extras uint8

// The extras.
const (
	Power     Extras = 1 << iota // 2 ^ 3; the exponent is whole
	Root                         // sqrt(4), where it is exact
	Factorial                    // 4!
	Concat                       // 44: tiles side by side
	Decimal                      // .4, and with Concat 4.4
	Recurring                    // .4~, which is 4/9

	AllExtras = Power | Root | Factorial | Concat | Decimal | Recurring
)

// String returns the names with commas between them, such as "power,concat".
func (e Extras) String() string {
	if e > AllExtras {
		return nameOf("Extras", nil, uint8(e))
	}
	return expr.Extras(e).String()
}

// MarshalText returns the names that String gives.
func (e Extras) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads the names that String gives, "all" or "none".
func (e *Extras) UnmarshalText(text []byte) error {
	set, err := game.ParseExtras(string(text))
	*e = Extras(set)
	return err
}

// Values is the set of values allowed along the way to a result.
type Values uint8

// The sets of values.
const (
	Positive Values = iota // whole numbers from 1
	Natural                // whole numbers from 0
	Rational               // any fraction, negative ones too
)

// String returns "positive", "natural" or "rational".
func (v Values) String() string { return nameOf("Values", game.DomainNames[:], uint8(v)) }

func nameOf(kind string, names []string, i uint8) string {
	if int(i) >= len(names) {
		return kind + "(" + strconv.Itoa(int(i)) + ")"
	}
	return names[i]
}

// MarshalText returns the name that String gives.
func (v Values) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a name that String gives.
func (v *Values) UnmarshalText(text []byte) error {
	domain, err := game.ParseDomain(string(text))
	*v = Values(domain)
	return err
}

func (r Rules) compile() (compiled expr.Rules, err error) {
	compiled = expr.Rules{UseAll: r.UseAll, Domain: expr.Domain(r.Values), Ops: expr.AllOps, With: expr.Extras(r.With), InOrder: r.InOrder}
	switch {
	case r.With > AllExtras:
		err = fault.Unknown("with", "unknown operator %s", r.With)
	case r.Values > Rational:
		err = fault.Unknown("values", "unknown kind of values %s", r.Values)
	case r.Ops != "":
		compiled.Ops, err = game.ParseOps(r.Ops)
	}
	compiled.Negate = game.CanNegate(compiled) && !r.NoNegation
	return compiled, err
}
