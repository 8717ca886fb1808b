package numbers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/game/solve"
)

// A Game is a set of rules and a way to deal. Start from [GameNamed] and change
// what differs.
type Game struct {
	Name  string
	Rules Rules

	Pool             []int64 // the tiles that hands are dealt from, repeats included
	Replace          bool    // each tile goes back before the next is dealt
	MinSize, MaxSize int     // tiles in a hand

	Targets    Range
	TargetCard bool // the target is one more tile from the pool, and within Targets
}

// A Range is the whole numbers from Min to Max, both included.
type Range struct{ Min, Max int64 }

// GameNamed returns one of the well-known games: "countdown", "24", "krypto",
// "rl" (the game of language-model training sets), "fours" or "train".
func GameNamed(name string) (Game, error) {
	switch name := strings.ToLower(name); name {
	case "countdown":
		return Game{
			Name: name,
			Pool: append(cards(1, 10, 2), 25, 50, 75, 100), MinSize: 6, MaxSize: 6,
			Targets: Range{100, 999},
		}, nil
	case "24":
		return Game{
			Name: name, Rules: Rules{UseAll: true, Values: Rational},
			Pool: cards(1, 13, 4), MinSize: 4, MaxSize: 4,
			Targets: Range{24, 24},
		}, nil
	case "krypto":
		return Game{
			Name: name, Rules: Rules{UseAll: true, Values: Natural},
			Pool: slices.Concat(cards(1, 6, 3), cards(7, 10, 4), cards(11, 17, 2), cards(18, 25, 1)), MinSize: 5, MaxSize: 5,
			Targets: Range{1, 25}, TargetCard: true,
		}, nil
	case "rl":
		return Game{
			Name: name, Rules: Rules{UseAll: true, Values: Rational},
			Pool: cards(1, 99, 1), Replace: true, MinSize: 3, MaxSize: 4,
			Targets: Range{10, 100},
		}, nil
	case "fours":
		return Game{
			Name: name, Rules: Rules{UseAll: true, Values: Rational, With: AllExtras},
			Pool: cards(4, 4, 4), MinSize: 4, MaxSize: 4,
			Targets: Range{0, 100},
		}, nil
	case "train":
		return Game{
			Name: name, Rules: Rules{UseAll: true, Values: Rational, InOrder: true},
			Pool: cards(0, 9, 1), Replace: true, MinSize: 4, MaxSize: 4,
			Targets: Range{10, 10},
		}, nil
	}
	return Game{}, fault.Hint(fault.Unknown("game", "unknown game %s", fault.Quote(name)),
		"choose countdown, 24, krypto, rl, fours or train")
}

func cards(lowest, highest int64, copies int) []int64 {
	pool := make([]int64, 0, int(highest-lowest+1)*copies+4) // with room for the large tiles of Countdown
	for card := lowest; card <= highest; card++ {
		for range copies {
			pool = append(pool, card)
		}
	}
	return pool
}

// len returns the number of targets, once the range is checked.
func (r Range) len() int64 { return r.Max - r.Min + 1 }

// check refuses a range that is empty or has more than most targets.
func (r Range) check(most int64) error {
	switch {
	case r.Min > r.Max:
		return fault.Invalid("targets", "the targets %d..%d are in the wrong order", r.Min, r.Max)
	case r.Min <= -numberLimit || r.Max >= numberLimit:
		return fault.Limit("targets", "the targets %d..%d are too large: their size must be below 2^53", r.Min, r.Max)
	case r.len() > most:
		return fault.Limit("targets", "%d targets are too many: the limit is %d", r.len(), most)
	}
	return nil
}

// check checks a game of at most maxTargets targets.
func (g Game) check(maxTargets int64) (expr.Rules, error) {
	rules, err := g.Rules.compile()
	return rules, cmp.Or(err, validateTiles("pool", g.Pool, g.Rules.Values), g.Targets.check(maxTargets), g.checkSizes(), solve.CheckSize("size", g.MaxSize, rules))
}

// compile is check for work that names the pool's hands.
func (g Game) compile(maxTargets int64) (*hands.Pool, expr.Rules, error) {
	rules, err := g.check(maxTargets)
	if err != nil {
		return nil, rules, err
	}
	p := hands.New(g.Pool, g.Replace, g.MinSize, g.MaxSize)
	if len(p.Kinds) > hands.MaxKinds {
		return nil, rules, fault.Limit("pool", "%d different tiles are too many for a pool: the limit is %d", len(p.Kinds), hands.MaxKinds)
	}
	return p, rules, nil
}

func (g Game) checkSizes() error {
	const maxInPool = 10_000
	switch {
	case len(g.Pool) == 0:
		return fault.Missing("pool", "the pool has no tiles")
	case len(g.Pool) > maxInPool:
		return fault.Limit("pool", "%d tiles are too many for a pool: the limit is %d", len(g.Pool), maxInPool)
	case g.MinSize < 1:
		return fault.Invalid("size", "a hand needs 1 tile or more, not %d", g.MinSize)
	case g.MinSize > g.MaxSize:
		return fault.Invalid("size", "the hand sizes %d to %d are in the wrong order", g.MinSize, g.MaxSize)
	case g.MaxSize > expr.MaxTiles:
		return fault.Limit("size", "%d tiles are too many for a hand: the limit is %d", g.MaxSize, expr.MaxTiles)
	case g.MaxSize > len(g.Pool) && !g.Replace:
		return fault.Invalid("size", "a hand of %d cannot be dealt from a pool of %d", g.MaxSize, len(g.Pool))
	}
	return nil
}

// isLarge reports whether a tile counts as large, as 25, 50, 75 and 100 do in Countdown.
func isLarge(tile int64) bool { return tile > 10 }

func countLarge(tiles []int64) int {
	count := 0
	for _, tile := range tiles {
		if isLarge(tile) {
			count++
		}
	}
	return count
}
