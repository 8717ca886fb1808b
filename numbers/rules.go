package numbers

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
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

var extraNames = [...]string{"power", "root", "factorial", "concat", "decimal", "recurring"}

// String returns the names with commas between them, such as "power,concat".
func (e Extras) String() string {
	if e > AllExtras {
		return nameOf("Extras", nil, uint8(e))
	}
	var names []string
	for i, name := range extraNames {
		if e>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// MarshalText returns the names that String gives.
func (e Extras) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads the names that String gives, "all" or "none".
func (e *Extras) UnmarshalText(text []byte) error {
	var set Extras
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(string(text)), ",", " ")) {
		switch i := slices.Index(extraNames[:], name); {
		case i >= 0:
			set |= 1 << i
		case name == "all":
			set = AllExtras
		case name != "none":
			return fault.Hint(fault.Unknown("with", "unknown operator %s", fault.Quote(name)),
				"choose all, or some of power, root, factorial, concat, decimal and recurring")
		}
	}
	*e = set
	return nil
}

// Values is the set of values allowed along the way to a result.
type Values uint8

// The sets of values.
const (
	Positive Values = iota // whole numbers from 1
	Natural                // whole numbers from 0
	Rational               // any fraction, negative ones too
)

var valueNames = [...]string{Positive: "positive", Natural: "natural", Rational: "rational"}

// String returns "positive", "natural" or "rational".
func (v Values) String() string { return nameOf("Values", valueNames[:], uint8(v)) }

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
	for i, name := range valueNames {
		if name == string(text) {
			*v = Values(i)
			return nil
		}
	}
	return fault.Hint(fault.Unknown("values", "unknown kind of values %s", fault.Quote(string(text))),
		"choose positive, natural or rational")
}

func (r Rules) compile() (expr.Rules, error) {
	compiled := expr.Rules{UseAll: r.UseAll, Domain: expr.Domain(r.Values), With: expr.Extras(r.With), InOrder: r.InOrder}
	if r.With > AllExtras {
		return compiled, fault.Unknown("with", "unknown operator %s", r.With)
	}
	if r.Values > Rational {
		return compiled, fault.Unknown("values", "unknown kind of values %v", r.Values)
	}
	if r.Ops == "" {
		compiled.Ops = expr.AllOps
		return compiled, nil
	}
	for _, sign := range r.Ops {
		switch sign {
		case '+':
			compiled.Ops |= 1 << expr.Add
		case '-', '−':
			compiled.Ops |= 1 << expr.Sub
		case '*', '×', 'x':
			compiled.Ops |= 1 << expr.Mul
		case '/', '÷':
			compiled.Ops |= 1 << expr.Div
		default:
			return compiled, fault.Hint(fault.Unknown("ops", "unknown operator %s in %s", fault.Quote(string(sign)), fault.Quote(r.Ops)),
				"choose from + - * / and write them together, such as '+-*'")
		}
	}
	return compiled, nil
}
