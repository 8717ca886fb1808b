package service

import (
	"cmp"
	"context"
	"io"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/record"
	"github.com/reckon/reckon/internal/service/typed"
)

// PageRequest returns a request that only the page makes, or nil if there is none of that
// name. These are no part of the API, and may change with the page.
func PageRequest(name string) Request {
	switch name {
	case "page/read":
		return new(formReading)
	case "page/key":
		return new(sheetKey)
	case "page/taps":
		return new(boardTaps)
	}
	return nil
}

// A formReading asks what the fields of a form say, so that every view reads them by one rule. The tiles are a
// hand, the number is a target or a count, and the label is a sheet's number, in which 007 is not the same as 7.
// It refuses nothing: text that is no number comes back, for the next request to say what is wrong with it.
type formReading struct {
	game          game.Game
	tiles         []string
	number, label string
}

func (r *formReading) Declare(o *Options) {
	declareGame(o, &r.game)
	o.List("tiles", "", typed.Words, func(words []string) error {
		r.tiles = words
		return nil
	})
	o.Text(&r.number, "number", "")
	o.Text(&r.label, "label", "")
}

func (r *formReading) Admit() (Cost, error) { return Small, nil }

func (r *formReading) Answer(_ context.Context, w io.Writer) error {
	return record.Fields[formReading]{
		record.Of("tiles", record.List(record.Text), func(r *formReading) []string { return typed.Hand(r.tiles, &r.game) }),
		record.Of("number", record.Text, func(r *formReading) string { return typed.Lone(r.number) }),
		record.Of("label", record.Text, func(r *formReading) string { return typed.Plain(r.label) }),
	}.WriteLine(w, r)
}

// A sheetKey asks for a solution of each puzzle of a worksheet. It answers in the lines of [Generate].
type sheetKey struct {
	game    game.Game
	puzzles []game.Puzzle
}

func (r *sheetKey) Declare(o *Options) {
	var lines []string // each is a target and then its tiles
	declareGame(o, &r.game)
	o.Texts(&lines, "puzzles", "")
	o.Then(func() error {
		for _, line := range lines {
			numbers, err := typed.Tiles("puzzles", typed.Words(line))
			if err != nil || len(numbers) == 0 {
				return cmp.Or(err, fault.Missing("puzzles", "%s is missing", typed.Target().Name))
			}
			r.puzzles = append(r.puzzles, game.Puzzle{Target: expr.Whole(numbers[0]), Tiles: game.Wholes(numbers[1:]), Rules: r.game.Rules})
		}
		return nil
	})
}

func (r *sheetKey) Admit() (cost Cost, err error) {
	for _, p := range r.puzzles {
		cost = max(cost, costOfSearches(len(p.Tiles), p.Rules, len(r.puzzles) <= usualPuzzles))
	}
	return cost, tooMany("count", int64(len(r.puzzles)), message.New("puzzles"), maxPuzzles)
}

func (r *sheetKey) Streams() bool { return true }

func (r *sheetKey) Answer(ctx context.Context, w io.Writer) error {
	columns, solver := new(Generate).Columns().Pick("nums", "target", "expression"), Solve{Exact: true}
	for _, p := range r.puzzles {
		solved, err := solver.Row(ctx, p)
		if err == nil {
			err = columns.WriteLine(w, solved)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
