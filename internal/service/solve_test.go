package service

import (
	"math/rand/v2"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// The targets are hard for so little work, so a second search for the rating would often give up.
func TestRatingALargeHandKeepsItsSolution(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	made := 0
	for range 40 {
		p := game.Puzzle{Target: expr.Whole(r.Int64N(1e9)), Rules: expr.Rules{Ops: expr.AllOps}, MaxWork: 3_000_000}
		for range 13 {
			p.Tiles = append(p.Tiles, expr.Whole(1+r.Int64N(99)))
		}
		plain, err := new(Solve).Row(t.Context(), p)
		if err != nil {
			continue
		}
		made++
		rated, err := (&Solve{Add: Additions{Difficulty: true}}).Row(t.Context(), p)
		if err != nil || rated.Best().String() != plain.Best().String() || rated.Rating == 0 {
			t.Errorf("%+v: got %+v, %v", p, rated, err)
		}
	}
	if made < 10 {
		t.Errorf("only %d targets were made", made)
	}
}
