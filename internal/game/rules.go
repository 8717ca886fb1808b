package game

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
)

// CanNegate reports whether rules have room for a minus sign before a value. Where they
// do, it is allowed unless the game or the user says otherwise.
func CanNegate(rules expr.Rules) bool {
	return rules.Domain == expr.Rational && rules.Ops.Has(expr.Add) && rules.Ops.Has(expr.Sub)
}

// DomainNames has the name of each set of values.
var DomainNames = [...]string{expr.Positive: "positive", expr.Natural: "natural", expr.Rational: "rational"}

// ParseDomain reads one of DomainNames.
func ParseDomain(name string) (expr.Domain, error) {
	if i := slices.Index(DomainNames[:], name); i >= 0 {
		return expr.Domain(i), nil
	}
	return 0, fault.Hint(fault.Unknown("values", "unknown kind of values %s", fault.Quote(name)), "choose positive, natural or rational")
}

// ParseExtras reads a list of the names of extras, "all" or "none".
func ParseExtras(list string) (set expr.Extras, err error) {
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		switch i := slices.Index(expr.ExtraNames[:], name); {
		case i >= 0:
			set |= 1 << i
		case name == "all":
			set = expr.AllExtras
		case name != "none":
			return 0, fault.Hint(fault.Unknown("with", "unknown operator %s", fault.Quote(name)),
				"choose all, or some of power, root, factorial, concat, decimal and recurring")
		}
	}
	return set, nil
}

// ParseOps reads the signs of some operators, such as "+-*".
func ParseOps(signs string) (ops expr.Ops, err error) {
	for _, sign := range signs {
		switch sign {
		case '+':
			ops |= 1 << expr.Add
		case '-', '−':
			ops |= 1 << expr.Sub
		case '*', '×', 'x':
			ops |= 1 << expr.Mul
		case '/', '÷':
			ops |= 1 << expr.Div
		default:
			return 0, fault.Hint(fault.Unknown("ops", "unknown operator %s in %s", fault.Quote(string(sign)), fault.Quote(signs)),
				"choose from + - * / and write them together, such as '+-*'")
		}
	}
	return ops, nil
}

// SignsOf returns what ParseOps reads, in ASCII.
func SignsOf(ops expr.Ops) (signs string) {
	for op := range expr.Div + 1 {
		if ops.Has(op) {
			signs += op.ASCII()
		}
	}
	return signs
}
