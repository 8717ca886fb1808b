package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/extended"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/numbers"
)

// declareGame declares the options that choose a game and change its rules.
func declareGame(o *Options, game *numbers.Game) {
	choose := func(name string) (err error) {
		*game, err = numbers.GameNamed(cmp.Or(name, "countdown"))
		return err
	}
	choose("")
	o.Func("game", "play `GAME`: countdown (the default), 24, krypto, rl, fours or train", choose)
	o.Switch(&game.Rules.UseAll, "use-all", "every tile must be used (default: as the game says)")
	o.Func("values", "allow `KIND` of values along the way: positive, natural or rational", func(text string) error {
		return game.Rules.Values.UnmarshalText([]byte(text))
	})
	o.Func("ops", "allow only these `OPERATORS` (default: +-*/)", func(text string) error {
		if game.Rules.Ops = text; text == "" {
			return fault.Missing("ops", "%s names no operator", message.Option("ops"))
		}
		return nil
	})
	o.List("with", "also allow `LIST`: all, none, or some of power, root, factorial, concat, decimal, recurring", nil, func(lists []string) error {
		return game.Rules.With.UnmarshalText([]byte(typed.Plain(strings.Join(lists, ","))))
	}).Repeated()
	o.Switch(&game.Rules.InOrder, "in-order", "the tiles must appear in the order given (default: as the game says)")
}

// plainSize returns the size of a hand of + − × ÷ that costs about as much to
// search as one under some rules, and is past the library's limit if that one is.
func plainSize(tiles int, rules numbers.Rules) int {
	compiled := expr.Rules{Domain: expr.Domain(rules.Values), With: expr.Extras(rules.With), InOrder: rules.InOrder}
	switch {
	case compiled.Extended() && tiles > extended.MaxTiles(compiled):
		return expr.MaxTiles + 1
	case rules.With != 0: // with all extras, three digits take a millisecond, four tens of them and five seconds
		return min(2*tiles-1, expr.MaxTiles)
	}
	return tiles
}

// A Round is one puzzle of a game.
type Round struct {
	Game   numbers.Game
	Puzzle numbers.Puzzle
	Style  message.Style
}

func (r *Round) Declare(o *Options) {
	r.Style = o.Style
	targetText, words := "0", []string(nil) // read once the values are known
	o.Text(&targetText, "target", "").Required()
	o.List("tiles", "", typed.Words, func(given []string) error {
		words = given
		return nil
	}).Required()
	declareGame(o, &r.Game)
	o.Then(func() error {
		values, tiles := r.Game.Rules.Values, make([]numbers.Fraction, len(words))
		target, err := typed.Number(typed.Target(), targetText, values)
		for i := 0; i < len(words) && err == nil; i++ {
			tiles[i], err = typed.Tile(words[i], values)
		}
		r.Puzzle = numbers.NewPuzzle(target, tiles, r.Game.Rules)
		return err
	})
}

// fractions returns the target and the tiles of a valid puzzle.
func fractions(p numbers.Puzzle) (target numbers.Fraction, tiles []numbers.Fraction) {
	all := make([]numbers.Fraction, len(p.Tiles)+1)
	for i, num := range append(slices.Clip(p.Tiles), p.Target) {
		if all[i] = (numbers.Fraction{Num: num, Den: 1}); len(p.Denominators) > 0 {
			all[i].Den = p.Denominators[i]
		}
	}
	return all[len(p.Tiles)], all[:len(p.Tiles)]
}

// slips notes what the user is unlikely to have meant.
func (r *Round) slips() []message.Said {
	return r.Style.SayAll(append(r.otherReading(), idlePoints(r.Game.Rules)...))
}

// idlePoints notices decimals in a game of whole numbers.
func idlePoints(rules numbers.Rules) []message.Message {
	if rules.Values == numbers.Rational || rules.With&(numbers.Decimal|numbers.Recurring) == 0 {
		return nil
	}
	return []message.Message{message.New("numbers such as .4 are left out, as values are %s; rational values allow them", rules.Values)}
}

// otherReading spells out a puzzle that looks mistyped as it may have been meant.
func (r *Round) otherReading() []message.Message {
	target, tiles := r.Puzzle.Target, r.Puzzle.Tiles
	if r.Puzzle.Denominators != nil {
		return nil
	}
	if len(tiles) < 2 {
		return runTogether(tiles, r.Game)
	}
	last := tiles[len(tiles)-1]
	isTile := func(n int64) bool { return slices.Contains(r.Game.Pool, n) }
	isTarget := func(n int64) bool { return r.Game.Targets.Min <= n && n <= r.Game.Targets.Max }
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
func runTogether(tiles []int64, game numbers.Game) []message.Message {
	least, width := int64(100), 0
	if slices.Contains(game.Pool, 0) { // the carriage 0055 is read as 55
		least, width = 10, game.MinSize
	}
	if len(tiles) != 1 || tiles[0] < least || slices.Contains(game.Pool, tiles[0]) {
		return nil
	}
	digits := strings.Split(fmt.Sprintf("%0*d", width, tiles[0]), "")
	return []message.Message{message.New("%d is one tile; for a hand of its digits, write %s", tiles[0], strings.Join(digits, " "))}
}

// Spaced writes numbers as they are typed.
func Spaced(tiles []int64) string { return strings.Trim(fmt.Sprint(tiles), "[]") }
