package deal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

func TestLargeHandsAreDealtOnceEach(t *testing.T) {
	// Twenty tiles from 3 and 4 make 21 hands.
	g := game.Game{Rules: expr.Rules{Ops: expr.AllOps}, Pool: []int64{3, 4}, Replace: true, MinSize: 20, MaxSize: 20, Targets: game.Range{Min: 24, Max: 24}}
	excluded := game.Puzzle{Target: expr.Whole(24), Tiles: game.Wholes(slices.Repeat([]int64{4, 3}, 10))}
	options := &Options{Exclude: slices.Values([]game.Puzzle{excluded})}
	sums := map[int64]bool{70: true}
	for d, err := range Generate(t.Context(), g, 20, rand.NewPCG(1, 1), options) {
		var sum int64
		for _, tile := range d.Tiles {
			sum += tile.Num
		}
		if err != nil || sums[sum] {
			t.Fatalf("got %v, %v", d.Puzzle, err)
		}
		sums[sum] = true
	}
	if len(sums) != 21 {
		t.Errorf("there are %d hands", len(sums))
	}
}

func TestAnUnsolvedLargeHandIsNotCalledUnsolvable(t *testing.T) {
	// Thirteen ones make 108 at most, but no bound shows that.
	g := game.Game{Rules: expr.Rules{Ops: expr.AllOps}, Pool: []int64{1}, Replace: true, MinSize: 13, MaxSize: 13, Targets: game.Range{Min: 200, Max: 200}}
	var last error
	for _, last = range Generate(t.Context(), g, 1, rand.NewPCG(1, 1), &Options{}) {
	}
	if !strings.Contains(fmt.Sprint(last), "gave up on others") {
		t.Error(last)
	}
}
