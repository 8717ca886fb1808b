package service

import (
	"cmp"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
)

// declareGame declares the options that choose a game and change its rules.
func declareGame(o *Options, g *game.Game) {
	choose := func(name string) (err error) {
		*g, err = game.Named(cmp.Or(name, game.Names[0]))
		return err
	}
	choose("")
	rules := &g.Rules
	o.Func("game", "play `GAME`: countdown (the default), 24, krypto, rl, fours or train", choose)
	o.Switch(&rules.UseAll, "use-all", "every tile must be used (default: as the game says)")
	o.Func("values", "allow `KIND` of values along the way: positive, natural or rational", func(text string) (err error) {
		rules.Domain, err = game.ParseDomain(text)
		return err
	})
	o.Func("ops", "allow only these `OPERATORS` (default: +-*/)", func(text string) (err error) {
		if text == "" {
			return fault.Missing("ops", "%s names no operator", message.Option("ops"))
		}
		rules.Ops, err = game.ParseOps(text)
		return err
	})
	o.List("with", "also allow `LIST`: all, none, or some of power, root, factorial, concat, decimal, recurring", nil, func(lists []string) (err error) {
		rules.With, err = game.ParseExtras(typed.Plain(strings.Join(lists, ",")))
		return err
	}).Repeated()
	o.Switch(&rules.InOrder, "in-order", "the tiles must appear in the order given (default: as the game says)")
	negate := o.Switch(&rules.Negate, "negate", "allow a minus sign before a value (default: with rational values, + and -, but not in train)")
	o.Then(func() error {
		switch {
		case !negate.Given():
			rules.Negate = game.CanNegate(*rules) && !g.NoNegation
		case rules.Negate && !game.CanNegate(*rules):
			return fault.Conflict("negate", "%s needs rational values, and both + and − among the operators", message.Option("negate"))
		}
		return nil
	})
}

// A Round is one puzzle of a game.
type Round struct {
	Game   game.Game
	Puzzle game.Puzzle
	From   string // the position that the tiles come from, if any
	style  message.Style
}

func (r *Round) Declare(o *Options) {
	r.style = o.Style
	target, tiles := "0", []string(nil) // they are read once the rules are known
	o.Text(&target, "target", "").Required()
	o.List("tiles", "", typed.Words, func(words []string) error {
		tiles = words
		return nil
	}).Required()
	declareGame(o, &r.Game)
	o.Then(func() (err error) {
		p := &r.Puzzle
		p.Rules, p.Tiles = r.Game.Rules, make([]expr.Value, len(tiles))
		p.Target, err = typed.Number(typed.Target(), target, p.Rules.Domain)
		for i := 0; i < len(tiles) && err == nil; i++ {
			p.Tiles[i], err = typed.Tile(tiles[i], p.Rules.Domain)
		}
		return err
	})
}
