package deal

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// hopeless returns a game of even tiles, without division, whose targets are odd.
func hopeless(name string, tiles int, targets int64) (game.Game, *Options) {
	g, _ := game.Named(name)
	g.Rules.Ops &^= 1 << expr.Div
	g.Rules.With &= expr.Concat
	g.Pool, g.Replace, g.MinSize, g.MaxSize = nil, true, tiles, tiles
	for tile := range int64(50) {
		g.Pool = append(g.Pool, 2+2*tile)
	}
	options := new(Options)
	for target := range targets {
		options.Targets = append(options.Targets, game.Range{Min: 101 + 2*target, Max: 101 + 2*target})
	}
	return g, options
}

func firstError(ctx context.Context, g game.Game, options *Options) error {
	for _, err := range Generate(ctx, g, 1, rand.NewPCG(1, 2), options) {
		return err
	}
	return nil
}

func TestASmallGameIsGoneThroughToItsEnd(t *testing.T) {
	g, options := hopeless("rl", 2, 3)
	if err := firstError(t.Context(), g, options); err == nil || !strings.Contains(err.Error(), "only 0 such puzzles") {
		t.Errorf("got %v", err)
	}
}

// The rules make each deal count as slow. The targets are so far off that it is quick.
func TestALargeGameIsGivenUp(t *testing.T) {
	g, _ := game.Named("24")
	g.Pool, g.Replace = []int64{1, 2, 3, 4, 5, 6, 1000}, true
	g.MinSize, g.MaxSize, g.Targets = 9, 9, game.Range{Min: 1e15, Max: 2e15}
	if err := firstError(t.Context(), g, new(Options)); err == nil || !strings.Contains(err.Error(), "gave up after 32 deals in a row") {
		t.Errorf("got %v", err)
	}
}

// Few deals fit, but each of the others is quick to rule out.
func TestQuickDealsWithExtrasAreNotGivenUp(t *testing.T) {
	g, _ := game.Named("rl")
	g.Rules.InOrder, g.Rules.With = true, expr.Power
	g.MinSize, g.MaxSize, g.Targets = 6, 6, game.Range{Min: 100_000, Max: 900_000}
	if err := firstError(t.Context(), g, new(Options)); err != nil {
		t.Error(err)
	}
}

func TestEachPuzzleRenewsPatience(t *testing.T) {
	g, _ := game.Named("countdown")
	g.MinSize, g.MaxSize = 8, 8
	d, err := newDealer(g, &Options{MinTiles: 6}, rand.NewPCG(1, 2))
	if err != nil {
		t.Fatal(err)
	}
	s := solvableOf(d, &Options{MinTiles: 6})
	s.patience.work = maxWorkInVain / 2
	if c, err := s.next(t.Context()); c == nil || err != nil || s.patience != (patience{}) {
		t.Errorf("got %v, %v, and then %+v", c, err, s.patience)
	}
}

func BenchmarkGivingUp(b *testing.B) {
	for _, c := range []struct {
		name  string
		tiles int
	}{{"countdown", 6}, {"countdown", 8}, {"rl", 4}, {"rl", 6}, {"train", 6}, {"fours", 4}} {
		b.Run(fmt.Sprint(c.name, "/", c.tiles), func(b *testing.B) {
			g, options := hopeless(c.name, c.tiles, 400)
			for b.Loop() {
				if firstError(b.Context(), g, options) == nil {
					b.Fatal("an odd target was made")
				}
			}
		})
	}
}
