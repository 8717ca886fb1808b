package numbers

import "github.com/reckon/reckon/internal/game"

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
	g, err := game.Named(name)
	rules := Rules{UseAll: g.Rules.UseAll, Values: Values(g.Rules.Domain), With: Extras(g.Rules.With), InOrder: g.Rules.InOrder, NoNegation: g.NoNegation}
	return Game{g.Name, rules, g.Pool, g.Replace, g.MinSize, g.MaxSize, Range(g.Targets), g.TargetCard}, err
}

func (g *Game) compile() (game.Game, error) {
	rules, err := g.Rules.compile()
	return game.Game{
		Name: g.Name, Rules: rules, Pool: g.Pool, Replace: g.Replace, MinSize: g.MinSize, MaxSize: g.MaxSize,
		Targets: game.Range(g.Targets), TargetCard: g.TargetCard,
	}, err
}
