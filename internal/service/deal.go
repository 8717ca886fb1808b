package service

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
)

// This file declares the options that change how a game deals.

func declareTargets(o *Options, g *game.Game) {
	o.Func("targets", "the targets, as `A..B` (default: as the game says)", func(text string) (err error) {
		g.TargetCard = false
		g.Targets, err = typed.Range(text)
		return err
	})
}

// declareTargetList is declareTargets for any number of ranges.
func declareTargetList(o *Options, g *game.Game, ranges *[]game.Range) {
	split := func(text string) []string {
		return strings.Split(strings.Trim(strings.ReplaceAll(typed.Plain(text), "、", ","), "[]"), ",")
	}
	o.List("targets", "deal targets from this `LIST` of numbers and ranges, such as 10..19,500 (default: as the game says)", split, func(words []string) error {
		g.TargetCard, *ranges = false, make([]game.Range, len(words))
		for i, word := range words {
			if len(word) == 3 && word[0] == '0' && i > 0 {
				return fault.Ambiguous("targets", "the targets %s seem to have a thousands separator: write them without it", fault.Quote(strings.Join(words, ",")))
			}
			if err := (*ranges)[i].UnmarshalText([]byte(word)); err != nil {
				return err
			}
		}
		if len(words) == 0 {
			return fault.Missing("targets", "%s names no target", message.Option("targets"))
		}
		g.Targets = (*ranges)[0]
		return nil
	})
}

func declareSize(o *Options, g *game.Game) {
	o.Func("size", "deal `K` tiles, or A..B (default: as the game says)", func(text string) (err error) {
		low, high, isRange := strings.Cut(typed.Plain(text), "..")
		g.MinSize, err = typed.Int(typed.Option("size"), low)
		if g.MaxSize = g.MinSize; isRange && err == nil {
			g.MaxSize, err = typed.Int(typed.Option("size"), high)
		}
		return err
	})
}

func declarePool(o *Options, g *game.Game) {
	help := "deal from these `TILES`, such as 1,1,2,2,25, or from A..B, each as often as it comes (default: as the game says)"
	o.List("pool", help, typed.Words, func(words []string) (err error) {
		g.Replace = slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "..") })
		if g.Replace {
			g.Pool, err = poolOfRange(strings.Join(words, ","))
		} else {
			g.Pool, err = typed.Tiles("pool", words)
		}
		return err
	})
}

func poolOfRange(text string) (pool []int64, err error) {
	var r game.Range
	switch {
	case r.UnmarshalText([]byte(text)) != nil || r.Min > r.Max:
		return nil, fault.Hint(fault.Malformed("pool", "the pool %s is neither one rising range nor a list of tiles", fault.Quote(text)), "write it as 1..100, or as 1,1,2,2,25")
	case uint64(r.Max-r.Min) >= game.MaxPool: // which must hold before the pool is made
		return nil, fault.Limit("pool", "the pool %s has too many tiles: the limit is %d", fault.Quote(text), game.MaxPool)
	}
	for i := range r.Len() {
		pool = append(pool, r.Min+i)
	}
	return pool, nil
}
