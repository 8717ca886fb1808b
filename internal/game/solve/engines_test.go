package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/search"
)

func TestProductThatIsOneModulo2To64(t *testing.T) {
	tiles := []int64{274177, 67280421310721, 3, 72}
	if made, err := Reach(t.Context(), tiles, fractions, 20, 25); err != nil || len(made) > 0 {
		t.Errorf("got %v, %v; want no target", made, err)
	}
	holdToTwin(t, puzzle(fractions, 24, tiles...))
}

// Undoing a step within what 0 is multiplied by would square the large tile, and wrap around to 0.
func TestZeroTimesALargeTile(t *testing.T) {
	p := puzzle(fractions, 0, 0, 1, 1, 1, 1, 1<<32)
	all, err := All(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, tree := range all {
		newTrial(t, p).rework(tree)
	}
}

// The walk is held to package naive, which is too slow for five or six tiles.
func TestQuickEnginesAgainstWalk(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for i := range rounds(600) {
		rules := pick(r, countdown, countdown, expr.Rules{UseAll: true, Ops: expr.AllOps}, randomRules(r))
		p := randomPuzzle(r, rules, min(4+r.IntN(5), 6), pick[int64](r, 4, 13, 13, 100, 300))
		if p.Target.Num %= 1e6; i%4 == 0 {
			p = edgePuzzle(r, pick(r, rules, fractions), 5+r.IntN(2)*r.IntN(2))
		}
		p.Target = expr.Reduced(p.Target.Num, p.Target.Den)
		admit(&p)
		settleNegation(&p)
		want, err := search.Best(t.Context(), p)
		if err == game.ErrOverflow {
			continue
		}
		got, _ := bestByEngine(t.Context(), &p)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%+v: got %v, but the walk has %v", p, got, want)
		}
		if got == nil || len(p.Tiles) == 6 && p.Rules.Domain != expr.Positive {
			continue
		}
		all, _ := allByEngine(t.Context(), &p)
		wantAll, err := allByWalk(t.Context(), p)
		slices.SortFunc(all, expr.Compare)
		slices.SortFunc(wantAll, expr.Compare)
		if err == nil && (fmt.Sprint(all) != fmt.Sprint(wantAll) || expr.Compare(all[0], got) != 0) {
			t.Fatalf("%+v: listed %v, but the walk has %v, and the best is %v", p, all, wantAll, got)
		}
	}
}

// The sweeps of Reach give up at other sizes than the engines do.
func TestReachAgainstBestAtTheEdges(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range rounds(80) {
		p := edgePuzzle(r, pick(r, countdown, fractions, randomRules(r)), 5)
		var tiles []int64
		for i, tile := range p.Tiles {
			p.Tiles[i] = expr.Whole(tile.Abs().Num)
			tiles = append(tiles, tile.Abs().Num)
		}
		low := min(p.Target.Num, expr.Bound-10)
		made, err := Reach(t.Context(), tiles, p.Rules, low, low+9)
		for target := low; target < low+10 && err == nil; target++ {
			p.Target, p.Exact = expr.Whole(target), true
			if tree, err := Best(t.Context(), p); (err == nil || err == ErrNone) && slices.Contains(made, target) != (tree != nil) {
				t.Fatalf("%+v: the best is %v, but the targets made are %v", p, tree, made)
			}
		}
	}
}

func TestLargeHandsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	r := rand.New(rand.NewPCG(4, 4))
	for range rounds(24) {
		p := randomPuzzle(r, randomRules(r), 7, 16)
		p.Target, p.Exact = expr.Whole(r.Int64N(pick[int64](r, 50, 5000, 300000))-5), false
		var first string
		for _, cores := range []int{1, 4} {
			runtime.GOMAXPROCS(cores)
			tree, err := Best(t.Context(), p)
			if err == nil {
				newTrial(t, p).rework(tree)
			}
			if first = cmp.Or(first, fmt.Sprint(tree, err)); first != fmt.Sprint(tree, err) {
				t.Fatalf("%+v: got %v, %v on %d cores, and %s on one", p, tree, err, cores, first)
			}
		}
	}
}

func TestLargeRationalHands(t *testing.T) {
	p := puzzle(fractions, 0, -4, 5, 9, 11, 6)
	p.Tiles = append(p.Tiles, expr.Reduced(-7, 2), expr.Reduced(1, 3), expr.Reduced(2, 5))
	for _, p.Target = range []expr.Value{expr.Reduced(-22, 7), expr.Whole(1234)} {
		if tree, err := Best(t.Context(), p); err != nil || newTrial(t, p).rework(tree).Value.Cmp(ratOf(p.Target)) != 0 {
			t.Errorf("%v: got %v, %v", p.Target, tree, err)
		}
	}
	p.Tiles = slices.Repeat([]expr.Value{{Num: 1, Den: 1 << 50}}, 3)
	if _, err := bestByEngine(t.Context(), &p); err != game.ErrOverflow {
		t.Errorf("got %v for tiles that may overflow", err)
	}
}

func TestListingThatIsCutShortKeepsItsBest(t *testing.T) {
	p := puzzle(fractions, 0, 0, 2, 3, 5, 7, 11)
	want, err := All(t.Context(), p)
	if err != nil || len(want) < 10*keptInHaste {
		t.Fatalf("got %d solutions, %v", len(want), err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, searchErr := range []error{nil, context.Canceled} {
		all := slices.Clone(want)
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		if got, err := bestFirst(ended, all, searchErr); !errors.Is(err, context.Canceled) || !slices.Equal(got, want[:keptInHaste]) {
			t.Errorf("after the error %v: got %d solutions, %v", searchErr, len(got), err)
		}
	}
}
