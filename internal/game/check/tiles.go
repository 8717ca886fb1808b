package check

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// A holding is a tile or a claimed result, which may be used once.
type holding struct {
	value expr.Value // as key gives it
	spent bool
}

const spelling = expr.Concat | expr.Decimal | expr.Recurring

// useTiles goes through the steps, taking each claim on trust, and returns what
// is wrong with their use of numbers, if anything.
func (r *referee) useTiles() reason.Reason {
	r.atHand, r.odd, r.misuse = r.atHand[:0], r.odd[:0], reason.Reason{}
	for _, tile := range r.tiles {
		r.atHand = append(r.atHand, holding{value: tile})
	}
	for i := range r.Steps {
		if i > 0 {
			r.atHand = append(r.atHand, holding{value: r.key(r.Steps[i-1].Claims[0])})
		}
		r.spend(r.Steps[i].Root, len(r.Steps) == 1)
	}
	switch {
	case r.rules.With&spelling != 0, r.rules.InOrder && !r.misuse.Found():
		return r.matchTiles()
	case r.misuse.Found() || !r.rules.UseAll:
		return r.misuse
	}
	return r.leftOver(r.atHand)
}

func (r *referee) leftOver(atHand []holding) reason.Reason {
	left := make([]string, 0, 8)
	for i := range atHand {
		if h := &atHand[i]; !h.spent {
			left = append(left, r.keyText(h.value))
		}
	}
	switch last := len(left) - 1; last {
	case -1:
		return reason.Reason{}
	case 0:
		return reason.OneLeftOver(left[0])
	default:
		return reason.SomeLeftOver(strings.Join(left[:last], ", "), left[last])
	}
}

// spend uses up the numbers of the expression at index i.
//
// An operand such as (8/3) or (−2) can be a number at hand, or a calculation on
// the spot. It is taken as the number whenever there is one to take: if the answer
// has both, they are written alike and can swap places, and this order is the
// one that needs the other numbers latest.
func (r *referee) spend(i int, isOperand bool) {
	node := &r.Nodes[i]
	if node.Kind == notation.Leaf {
		r.spendNumber(i)
		return
	}
	if r.signedTile || len(r.atHand) > len(r.tiles) {
		if literal, ok := r.Literal(i); ok && isOperand && r.take(literal) {
			node.Single = true
			return
		}
		if r.regroup(node) {
			r.spend(node.Left, true)
			return
		}
	}
	if r.spend(node.Left, true); node.Kind == notation.Binary {
		r.spend(node.Right, true)
	}
}

// regroup takes the fraction of 6 × 1/3 or 8 ÷ 1/3, which parse as (6 × 1) ÷ 3
// and (8 ÷ 1) ÷ 3, if it is at hand.
func (r *referee) regroup(node *notation.Node) bool {
	inner := &r.Nodes[node.Left]
	if node.Kind != notation.Binary || node.Op != expr.Div || inner.Kind != notation.Binary {
		return false
	}
	fraction, ok := r.Literal(inner.Right)
	under := &r.Nodes[node.Right]
	if !ok || fraction.Under.Small != 1 || r.Nodes[inner.Right].Kind == notation.Binary || under.Kind != notation.Leaf || under.Number.Small == 1 {
		return false
	}
	fraction.Under = under.Number
	if inner.Op != expr.Mul && (inner.Op != expr.Div || !node.Tight || r.dividesTwice(fraction)) || !r.take(fraction) {
		return false
	}
	*node, *inner = notation.Node{Kind: notation.Binary, Op: inner.Op, Left: inner.Left, Right: node.Left},
		notation.Node{Kind: notation.Binary, Op: expr.Div, Left: inner.Right, Right: node.Right, Single: true}
	return true
}

// dividesTwice reports whether the step being spent makes sense if it divides by
// each part of a fraction in turn.
func (r *referee) dividesTwice(fraction notation.Literal) bool {
	isAtHand := func(n notation.Number) bool {
		return slices.Contains(r.atHand, holding{value: expr.Whole(n.Small)})
	}
	step := &r.Steps[len(r.atHand)-len(r.tiles)]
	return r.HasLong || isAtHand(fraction.Under) && (fraction.Negative || isAtHand(fraction.Over)) &&
		(len(r.Steps) == 1 || len(step.Claims) == 0 || r.work(step.Root, false).is(step.Claims[0]))
}

// take spends a number that is negative or a fraction.
func (r *referee) take(literal notation.Literal) bool {
	if !literal.Negative && literal.Under.Small == 1 {
		return false // 6/1 is a division
	}
	value := r.key(literal)
	inLowestTerms := value.Den == 0 || value.Den == literal.Under.Small && literal.Negative == (value.Num < 0)
	for i := range r.atHand {
		if h := &r.atHand[i]; !h.spent && (h.value == value && inLowestTerms || i >= len(r.tiles) && r.Steps[i-len(r.tiles)].Claims[0] == literal) {
			h.spent = true
			return true
		}
	}
	return false
}

func (r *referee) spendNumber(leaf int) {
	number := &r.Nodes[leaf].Number
	wanted, copies := expr.Whole(number.Small), 0
	if number.Digits != "" {
		wanted = r.keyAt(leaf)
	}
	for i := range r.atHand {
		if h := &r.atHand[i]; h.value == wanted {
			if !h.spent {
				h.spent = true
				return
			}
			copies++
		}
	}
	if !r.misuse.Found() {
		r.misuse = r.lacks(leaf, copies)
	}
}

// lacks explains why the number at index i is not at hand, when all its copies are spent.
func (r *referee) lacks(i, copies int) reason.Reason {
	name := r.nameOf(i)
	switch {
	case copies == 1:
		return reason.OnlyOne(name)
	case copies == 2:
		return reason.OnlyTwo(name)
	case copies > 2:
		return reason.OnlySome(name, copies)
	case len(r.Steps) > 1:
		return reason.NotATileOrResult(name)
	case i == r.Steps[0].Root && r.keyAt(i) == r.target:
		return reason.OnlyTheTarget(name)
	}
	return reason.NotATile(name)
}

// nameOf returns the literal at index i as it was written.
func (r *referee) nameOf(i int) string {
	if node := &r.Nodes[i]; node.Kind == notation.Leaf {
		return numberText(node.Number)
	}
	literal, _ := r.Literal(i)
	return literalText(literal)
}

// key returns a literal in lowest terms. One that has none, or has too many digits
// to find them, is kept in r.odd, and its key is its index there over 0.
func (r *referee) key(l notation.Literal) expr.Value {
	if l.Over.Digits != "" || l.Under.Digits != "" || l.Under.Small == 0 {
		i := slices.Index(r.odd, l)
		if i < 0 {
			i, r.odd = len(r.odd), append(r.odd, l)
		}
		return expr.Value{Num: int64(i)}
	}
	value := exactRatio(l.Over.Small, l.Under.Small)
	if l.Negative {
		value.over = -value.over
	}
	return expr.Value{Num: value.over, Den: value.under}
}

func (r *referee) keyAt(i int) expr.Value {
	literal, _ := r.Literal(i)
	return r.key(literal)
}

func (r *referee) keyText(key expr.Value) string {
	if key.Den == 0 {
		return literalText(r.odd[key.Num])
	}
	return key.String()
}

func literalText(l notation.Literal) string {
	text := numberText(l.Over)
	if l.Under.Small != 1 {
		text += "/" + numberText(l.Under)
	}
	if l.Negative {
		return "-" + text
	}
	return text
}
