package moves

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// Spelling has the extras that write a number with tiles.
const Spelling = expr.Concat | expr.Decimal | expr.Recurring

// Written reads a number such as "44", ".4", "4.4" or ".4~" as a result. It reports false if the text
// is no number, or is past the bound.
func Written(text string) (Number, bool) {
	n := Number{Result: true}
	before, after, pointed := strings.Cut(text, ".")
	switch {
	case before == "" && len(after) == len("4~") && after[1] == '~':
		text, n.form, n.places = after[:1]+"/9", expr.Repeating, 1
	case pointed && before == "":
		n.form, n.places = expr.Pointed, uint8(len(after))
	case pointed:
		n.form, n.places = expr.Joined, uint8(len(after))
	}
	var err error
	n.Value, err = game.ParseValue(text)
	return n, err == nil && n.Value.Num > -expr.Bound && n.Value.Bounded()
}

// A speller yields the moves that write a number with the tiles of a position.
type speller struct {
	rules expr.Rules
	from  Position
	yield func(Move)
}

// goOn offers every number that begins with digits, which the tiles at places have spelled, and takes more tiles.
func (s *speller) goOn(digits string, places []int) {
	pointed := strings.Contains(digits, ".")
	for i, n := range s.from {
		if n.Result || !expr.Natural.Holds(n.Value) || slices.Contains(places, i) ||
			len(places) > 0 && !(s.rules.With.Has(expr.Concat) && s.from.mayPair(s.rules, places[len(places)-1], i)) {
			continue
		}
		tile, more := n.String(), append(slices.Clip(places), i)
		if pointed || digits != "0" { // a whole part has no leading 0
			s.offer(digits+tile, more)
			s.goOn(digits+tile, more)
		}
		if !pointed && s.rules.With.Has(expr.Decimal) {
			s.offer(digits+"."+tile, more)
			s.goOn(digits+"."+tile, more)
		}
		if digits == "" && len(tile) == 1 && s.rules.With.Has(expr.Recurring) {
			s.offer("."+tile+"~", more)
		}
	}
}

// offer yields the move that writes a number, unless that only repeats the value of one tile, as 4 and .0 do.
func (s *speller) offer(text string, places []int) {
	if n, ok := Written(text); ok && s.rules.Domain.Holds(n.Value) && (len(places) > 1 || n.Value != s.from[places[0]].Value) {
		s.yield(Move{Op: expr.Joined, Takes: places, Makes: n, Legal: true, from: s.from, inOrder: s.rules.InOrder})
	}
}
