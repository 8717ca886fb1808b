package service

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/moves"
	"github.com/reckon/reckon/internal/game/solve"
	"github.com/reckon/reckon/internal/record"
)

// boardTaps asks which runs of taps on tiles and signs are a whole step, and where each legal one leads,
// so that the page needs to know no rule of the game. It takes the keys of [Moves], and searches nothing.
type boardTaps struct{ Moves }

// maxTapped is the most numbers on a board.
const maxTapped = 12

type tapped struct {
	taps []string // a place of the position, counted from 0, or a sign
	move moves.Move
}

// Admit allows for joined tiles, of which six spell thousands of numbers.
func (r *boardTaps) Admit() (Cost, error) {
	if r.Puzzle.Rules.With&moves.Spelling == 0 {
		return Small, nil
	}
	return costOf(len(r.Puzzle.Tiles), 4, maxTapped), nil
}

func (r *boardTaps) Answer(_ context.Context, w io.Writer) error {
	goal, position, err := moves.Open(&r.Puzzle, r.From)
	if err == nil {
		err = goal.Validate(position, min(maxTapped, solve.MaxTiles(goal.Rules)))
	}
	if err != nil {
		return err
	}
	var all []tapped
	position.Tries(goal.Rules, func(m moves.Move) {
		for _, taps := range tapsOf(&m, position) {
			all = append(all, tapped{taps, m})
		}
	})
	fields := record.Fields[tapped]{
		record.Of("taps", record.List(record.Text), func(t *tapped) []string { return t.taps }),
		record.Of("step", record.Text, func(t *tapped) string { return t.move.Step() }),
		record.Of("position", record.Text, func(t *tapped) string { return t.move.After().String() }).
			OnlyIf(func(t *tapped) bool { return t.move.Legal }),
	}
	return record.Fields[[]tapped]{record.Of("moves", record.Objects(fields), func(all *[]tapped) []tapped { return *all })}.WriteLine(w, &all)
}

// tapsOf returns the ways to tap a move. A sign that is written before its number may also be tapped after it.
func tapsOf(m *moves.Move, from moves.Position) [][]string {
	first := strconv.Itoa(m.Takes[0])
	switch m.Op {
	case expr.Sqrt:
		return [][]string{{m.Op.Symbol(), first}, {first, m.Op.Symbol()}}
	case expr.Neg:
		return [][]string{{"±", first}, {first, "±"}}
	case expr.Fact:
		return [][]string{{first, m.Op.Symbol()}}
	case expr.Joined:
		var taps []string
		rest := m.Makes.String()
		for _, place := range m.Takes {
			if strings.HasPrefix(rest, ".") {
				taps, rest = append(taps, "."), rest[1:]
			}
			taps, rest = append(taps, strconv.Itoa(place)), strings.TrimPrefix(rest, from[place].String())
		}
		if rest != "" { // the mark of a recurring digit, whose point may be left out
			return [][]string{append(taps, rest), {first, rest}}
		}
		return [][]string{taps}
	}
	return [][]string{{first, m.Op.Symbol(), strconv.Itoa(m.Takes[1])}}
}
