package game

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
)

// A Game is a set of rules and a way to deal.
type Game struct {
	Name  string
	Rules expr.Rules
	// NoNegation says that the game has no minus sign before a value, even where [CanNegate] holds.
	NoNegation bool

	Pool             []int64 // the tiles that hands are dealt from, repeats included
	Replace          bool    // each tile goes back before the next is dealt
	MinSize, MaxSize int     // tiles in a hand

	Targets    Range
	TargetCard bool // the target is one more tile from the pool, and within Targets
}

// Names has the names of the well-known games. The first is the default.
var Names = [...]string{"countdown", "24", "krypto", "rl", "fours", "train"}

// Named returns one of the well-known games.
func Named(name string) (Game, error) {
	everyTile := func(values expr.Domain) expr.Rules { return expr.Rules{UseAll: true, Domain: values, Ops: expr.AllOps} }
	g := Game{Name: strings.ToLower(name), Rules: everyTile(expr.Rational), MinSize: 4, MaxSize: 4}
	switch g.Name {
	case "countdown":
		g.Rules = expr.Rules{Ops: expr.AllOps}
		g.Pool, g.Targets = append(cards(1, 10, 2), 25, 50, 75, 100), Range{100, 999}
		g.MinSize, g.MaxSize = 6, 6
	case "24":
		g.Pool, g.Targets = cards(1, 13, 4), Range{24, 24}
	case "krypto":
		g.Rules = everyTile(expr.Natural)
		g.Pool, g.Targets = slices.Concat(cards(1, 6, 3), cards(7, 10, 4), cards(11, 17, 2), cards(18, 25, 1)), Range{1, 25}
		g.MinSize, g.MaxSize, g.TargetCard = 5, 5, true
	case "rl":
		g.Pool, g.Targets = cards(1, 99, 1), Range{10, 100}
		g.MinSize, g.Replace = 3, true
	case "fours":
		g.Rules.With = expr.AllExtras
		g.Pool, g.Targets = cards(4, 4, 4), Range{0, 100}
	case "train":
		g.Rules.InOrder, g.NoNegation = true, true
		g.Pool, g.Targets, g.Replace = cards(0, 9, 1), Range{10, 10}, true
	default:
		return Game{}, fault.Hint(fault.Unknown("game", "unknown game %s", fault.Quote(name)),
			"choose countdown, 24, krypto, rl, fours or train")
	}
	g.Rules.Negate = CanNegate(g.Rules) && !g.NoNegation
	return g, nil
}

// KeepsScore reports whether a game gives points for an answer.
func KeepsScore(name string) bool { return name == "countdown" }

func cards(lowest, highest int64, copies int) []int64 {
	pool := make([]int64, 0, int(highest-lowest+1)*copies+4) // with room for the large tiles of Countdown
	for card := lowest; card <= highest; card++ {
		for range copies {
			pool = append(pool, card)
		}
	}
	return pool
}

// Validate refuses a game that cannot be dealt, or has more than maxTargets targets.
// How many tiles can be searched is for package solve to say.
func (g *Game) Validate(maxTargets int64) error {
	return cmp.Or(ValidatePool("pool", g.Pool, g.Rules.Domain), g.Targets.Validate(maxTargets), g.validateSizes())
}

// ValidatePool is [ValidateTiles] for tiles that are dealt or swept, which cannot be negative.
func ValidatePool(field string, tiles []int64, domain expr.Domain) error {
	if i := slices.IndexFunc(tiles, func(tile int64) bool { return tile < 0 }); i >= 0 {
		return fault.Invalid(field, "tile %v is negative", tiles[i])
	}
	return ValidateTiles(field, Wholes(tiles), domain)
}

// MaxPool is the most tiles in a pool.
const MaxPool = 10_000

func (g *Game) validateSizes() error {
	switch {
	case len(g.Pool) == 0:
		return fault.Missing("pool", "the pool has no tiles")
	case len(g.Pool) > MaxPool:
		return fault.Limit("pool", "%d tiles are too many for a pool: the limit is %d", len(g.Pool), MaxPool)
	case g.MinSize < 1:
		return fault.Invalid("size", "a hand needs 1 tile or more, not %d", g.MinSize)
	case g.MinSize > g.MaxSize:
		return fault.Invalid("size", "the hand sizes %d to %d are in the wrong order", g.MinSize, g.MaxSize)
	case g.MaxSize > len(g.Pool) && !g.Replace:
		return fault.Invalid("size", "a hand of %d cannot be dealt from a pool of %d", g.MaxSize, len(g.Pool))
	}
	return nil
}

// LargestSmall is the largest small tile. Those above it are large, as 25, 50, 75 and 100 are in Countdown.
const LargestSmall = 10

// CountLarge counts the large tiles.
func CountLarge(tiles []int64) (count int) {
	for _, tile := range tiles {
		if tile > LargestSmall {
			count++
		}
	}
	return count
}
