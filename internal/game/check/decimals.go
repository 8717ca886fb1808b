package check

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// A decimal in an answer is a name for an exact value: after 8 / 3 = 2.67, the number 2.67 means 8/3. The functions
// in this file replace each such decimal with the value that it names, before anything is judged. So no rounding can
// reach a verdict.

// A naming records how a step wrote its result.
type naming struct {
	written exact
	used    bool // a later step has used the result as a decimal
}

// showsAs reports whether a decimal is x rounded or cut to the places that it shows, or is within 10^−9 of x. The last
// case lets in what floating point makes of a value, such as 23.99999999999999.
func (x exact) showsAs(l notation.Literal) bool {
	if !l.Over.HasPoint() || x.undefined() {
		return false
	}
	if l.Negative {
		x = x.negated()
	}
	gap := x.apply(expr.Sub, exactNumber(l.Over))
	compare := func(bound exact) int { return gap.apply(expr.Sub, bound).sign() }
	unit, tolerance := lastPlace(strings.TrimSuffix(l.Over.Digits, "~")), exactRatio(1, 1e9)
	return compare(unit.apply(expr.Div, exactWhole(-2))) >= 0 && compare(unit) < 0 ||
		compare(tolerance.negated()) >= 0 && compare(tolerance) <= 0
}

// resolveOperands replaces each decimal in the calculation at index i with the earlier result that was written so.
func (r *referee) resolveOperands(i int) {
	node := r.Nodes[i]
	literal, ok := r.Literal(i)
	if ok && literal.Over.HasPoint() {
		written := exactLiteral(literal)
		k := slices.IndexFunc(r.namings, func(n naming) bool { return !n.used && n.written.equals(written) })
		switch playable := r.mayBeTiles(literal.Over); {
		case k >= 0 && !(playable && written.is(r.Steps[k].Claims[0])):
			r.namings[k].used = true
			r.replace(i, r.Steps[k].Claims[0])
			return
		case playable: // it means just what it says, and is matched like any other number
		case slices.ContainsFunc(r.namings, func(n naming) bool { return n.written.equals(written) }):
			r.stray = reason.Spent(literalText(literal))
			return
		case node.Kind == notation.Leaf:
			r.stray = reason.StrayDecimal(literalText(literal))
		}
	}
	if node.Kind != notation.Leaf {
		r.resolveOperands(node.Left)
	}
	if node.Kind == notation.Binary {
		r.resolveOperands(node.Right)
	}
}

// mayBeTiles reports whether the puzzle lets a decimal stand for tiles: as .4 does in the game of four fours, and as
// 6.5 does in a puzzle that has fractions.
func (r *referee) mayBeTiles(decimal notation.Number) bool {
	if strings.HasSuffix(decimal.Digits, "~") {
		return r.rules.With.Has(expr.Recurring)
	}
	isFraction := func(v expr.Value) bool { return v.Den != 1 }
	return r.rules.With.Has(expr.Decimal) || isFraction(r.target) || slices.ContainsFunc(r.tiles, isFraction)
}

// resolveResults replaces the decimals that a step is truly said to equal, in its results and in its working.
func (r *referee) resolveResults(step *notation.Step) {
	var result, written exact
	if !r.HasLong {
		result = r.work(step.Root, false)
	}
	for i, claim := range slices.Backward(step.Claims) {
		if written = exactLiteral(claim); result.showsAs(claim) {
			step.Claims[i] = result.literal()
		}
	}
	r.namings = append(r.namings, naming{written: written})
	var parts []exact
	for _, side := range step.Working {
		if !result.undefined() && !result.equals(r.work(side, false)) {
			if parts == nil {
				parts = r.appendParts(nil, step.Root)
			}
			r.resolveWorking(side, parts)
		}
	}
}

// appendParts appends the size of each value on the way through the calculation at index i.
func (r *referee) appendParts(parts []exact, i int) []exact {
	node := &r.Nodes[i]
	if node.Kind != notation.Leaf {
		parts = r.appendParts(parts, node.Left)
	}
	if node.Kind != notation.Binary {
		return parts
	}
	part := r.work(i, false)
	if part.sign() < 0 {
		part = part.negated()
	}
	return append(r.appendParts(parts, node.Right), part)
}

// resolveWorking replaces each decimal in the working at index i with a part of the calculation that it shows. So in
// 8 / (3 − 8/3) = 8 / 0.33, the decimal means 1/3.
func (r *referee) resolveWorking(i int, parts []exact) {
	switch node := r.Nodes[i]; node.Kind {
	case notation.Leaf:
		literal, _ := r.Literal(i)
		if k := slices.IndexFunc(parts, func(part exact) bool { return part.showsAs(literal) }); k >= 0 {
			r.replace(i, parts[k].literal())
		}
	case notation.Binary:
		r.resolveWorking(node.Right, parts)
		fallthrough
	default:
		r.resolveWorking(node.Left, parts)
	}
}

// replace makes the expression at index i a literal, which counts as one number.
func (r *referee) replace(i int, l notation.Literal) {
	add := func(node notation.Node) int {
		r.Nodes = append(r.Nodes, node)
		return len(r.Nodes) - 1
	}
	node := notation.Node{Number: l.Over}
	if l.Under.Small != 1 {
		node = notation.Node{Kind: notation.Binary, Op: expr.Div, Left: add(node), Right: add(notation.Node{Number: l.Under})}
	}
	if l.Negative {
		node = notation.Node{Kind: notation.Negation, Left: add(node)}
	}
	node.Single = node.Kind != notation.Leaf
	r.Nodes[i] = node
}
