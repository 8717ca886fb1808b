package service

import (
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// A GameTable tells the page about the games, so that its scripts hold no rules of their own.
type GameTable struct {
	Games  map[string]GameFacts `json:"games"`
	Extras []string             `json:"extras"`
	// Pools has the smaller deals for young pupils, by their largest tile.
	Pools map[string]SmallDeal `json:"pools"`
}

// GameFacts are the rules of one game, and what it deals.
type GameFacts struct {
	UseAll  bool     `json:"use_all"`
	Values  string   `json:"values"`
	With    []string `json:"with"`
	InOrder bool     `json:"in_order"`
	Negate  bool     `json:"negate"`
	Scored  bool     `json:"scored"`

	Size    int      `json:"size"`
	Tiles   []int64  `json:"tiles"` // each tile of the pool once, rising
	Targets [2]int64 `json:"targets"`

	// These are the most tiles whose solutions can all be listed, without extras and with them.
	MaxListed           int `json:"max_listed"`
	MaxListedWithExtras int `json:"max_listed_with_extras"`
}

// A SmallDeal holds options of [Generate]. Worksheets of earlier releases were dealt
// with them, and come back from their number only while they stay as they are.
type SmallDeal struct {
	Pool     string `json:"pool"`
	Size     int    `json:"size"`
	Targets  string `json:"targets"`
	MinTiles int    `json:"min_tiles"`
}

// Games describes every game.
func Games() GameTable {
	table := GameTable{
		Games:  map[string]GameFacts{},
		Extras: namesOfExtras(expr.AllExtras),
		Pools:  map[string]SmallDeal{"6": {"1..6", 3, "4..12", 2}, "10": {"1..10", 4, "10..30", 3}, "12": {"1..12", 5, "20..100", 3}},
	}
	for _, name := range game.Names {
		g, _ := game.Named(name) // it fails only for other names
		plain, extended := g.Rules, g.Rules
		plain.With, extended.With = 0, expr.AllExtras
		table.Games[name] = GameFacts{
			UseAll: g.Rules.UseAll, Values: game.DomainNames[g.Rules.Domain], With: namesOfExtras(g.Rules.With),
			InOrder: g.Rules.InOrder, Negate: g.Rules.Negate, Scored: game.KeepsScore(name),
			Size: g.MaxSize, Tiles: slices.Compact(slices.Sorted(slices.Values(g.Pool))), Targets: [2]int64{g.Targets.Min, g.Targets.Max},
			MaxListed: maxListed(plain), MaxListedWithExtras: maxListed(extended),
		}
	}
	return table
}

func namesOfExtras(set expr.Extras) []string {
	names := []string{}
	for i, name := range expr.ExtraNames {
		if set&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}
