package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
)

// This file notices puzzles that the user is unlikely to have meant. They are solved as
// typed, with a note.

func (r *Round) slips(p *game.Puzzle) []message.Said {
	if r.From != "" { // nobody typed these tiles
		return r.style.SayAll(idlePoints(p.Rules))
	}
	return r.style.SayAll(append(otherReading(p, &r.Game), idlePoints(p.Rules)...))
}

// idlePoints notices decimals in a game of whole numbers.
func idlePoints(rules expr.Rules) []message.Message {
	if rules.Domain == expr.Rational || rules.With&(expr.Decimal|expr.Recurring) == 0 {
		return nil
	}
	return []message.Message{message.New("numbers such as .4 are left out, as values are %s; rational values allow them", game.DomainNames[rules.Domain])}
}

// otherReading notices a target that was given after the tiles, or tiles without spaces.
func otherReading(p *game.Puzzle, g *game.Game) []message.Message {
	tiles, whole := game.Integers(p.Tiles)
	if !whole || p.Target.Den != 1 {
		return nil
	}
	if len(tiles) < 2 {
		return runTogether(tiles, g)
	}
	target, last := p.Target.Num, tiles[len(tiles)-1]
	isTile, isTarget := func(n int64) bool { return slices.Contains(g.Pool, n) }, g.Targets.Has
	if !isTile(target) || last <= target || isTile(last) && (isTarget(target) || !isTarget(last)) {
		return nil
	}
	hand := append([]int64{target}, tiles[:len(tiles)-1]...)
	if slices.Max(hand) >= last {
		return nil
	}
	return []message.Message{message.New("the target comes first, so this asks for %d; to ask for %d, write %d %s", target, last, last, Spaced(hand))}
}

// runTogether notices a hand of digits with no spaces between them.
func runTogether(tiles []int64, g *game.Game) []message.Message {
	least, width := int64(100), 0
	if slices.Contains(g.Pool, 0) { // the carriage 0055 is read as 55
		least, width = 10, g.MinSize
	}
	if len(tiles) != 1 || tiles[0] < least || slices.Contains(g.Pool, tiles[0]) {
		return nil
	}
	digits := strings.Split(fmt.Sprintf("%0*d", width, tiles[0]), "")
	return []message.Message{message.New("%d is one tile; for a hand of its digits, write %s", tiles[0], strings.Join(digits, " "))}
}

// Spaced writes numbers as they are typed.
func Spaced(tiles []int64) string { return strings.Trim(fmt.Sprint(tiles), "[]") }
