package numbers

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon"
)

func collect(t *testing.T, game Game, count int64, seed string, options *GenerateOptions) (deals []Deal, err error) {
	for deal, err := range Generate(t.Context(), game, count, reckon.Seed(seed), options) {
		if err != nil {
			return deals, err
		}
		deals = append(deals, deal)
	}
	return deals, nil
}

func identity(p Puzzle) string { return fmt.Sprint(p.Target, slices.Sorted(slices.Values(p.Tiles))) }

// The census is the twin: both must know the same puzzles.
func TestGenerateGivesEveryPuzzleOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for round := range 60 {
		game, options := randomGame(r), &GenerateOptions{}
		game.Targets.Max = game.Targets.Min + r.Int64N(12)
		if round%3 == 0 {
			options.Large = new(r.IntN(2))
		}
		var want []string
		var excluded []Puzzle
		_, err := Census(t.Context(), game, &CensusOptions{EachHand: func(hand Hand, unreachable []int64) error {
			for target := game.Targets.Min; target <= game.Targets.Max; target++ {
				switch p := (Puzzle{Target: target, Tiles: hand.Tiles}); {
				case slices.Contains(unreachable, target) || options.Large != nil && hand.Large() != *options.Large:
				case r.IntN(5) == 0:
					excluded = append(excluded, p)
				default:
					want = append(want, identity(p))
				}
			}
			return nil
		}})
		if err != nil {
			t.Fatal(err)
		}
		options.Exclude = slices.Values(excluded)
		deals, _ := collect(t, game, int64(len(want)), "all", options)
		var got []string
		for _, deal := range deals {
			got = append(got, identity(deal.Puzzle))
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%+v:\n got %v\nwant %v", game, got, want)
		}
		if _, err := collect(t, game, int64(len(want))+1, "all", options); err == nil {
			t.Fatalf("%+v: no error for one puzzle too many", game)
		}
	}
}

// Users rely on these in every release.
func TestGenerateKeepsItsSeededPuzzles(t *testing.T) {
	for _, c := range []struct {
		game  string
		count int64
		large *int
		last  string
	}{
		{"countdown", 50, nil, "600 [50 6 4 7 10 10]"},
		{"countdown", 50, new(2), "112 [25 4 9 6 10 75]"},
		{"krypto", 50, nil, "21 [8 6 2 8 19]"},
		{"rl", 50, nil, "70 [72 58 23 6]"},
		{"24", 1362, nil, "24 [2 3 3 2]"},
	} {
		deals, err := collect(t, named(t, c.game), c.count, "kept", &GenerateOptions{Large: c.large})
		if err != nil {
			t.Fatal(err)
		}
		if last := deals[c.count-1]; fmt.Sprint(last.Target, last.Tiles) != c.last {
			t.Errorf("%s: the last puzzle is %q, want %q", c.game, fmt.Sprint(last.Target, last.Tiles), c.last)
		}
	}
}

func TestGenerateDealsAsTheGameDoes(t *testing.T) {
	// Of the 12 deals of a hand and a target card, half have the hand 1 2.
	game := Game{Pool: []int64{1, 1, 2, 3}, MinSize: 2, MaxSize: 2, Targets: Range{1, 3}, TargetCard: true}
	want := map[string]float64{"2 [1 1]": 1, "1 [1 2]": 2, "3 [1 2]": 2, "1 [1 3]": 2, "2 [1 3]": 2, "1 [2 3]": 2}
	const runs, solvableDeals = 3300, 11
	got := map[string]float64{}
	for seed := range runs {
		deals, _ := collect(t, game, 1, fmt.Sprint(seed), nil)
		got[identity(deals[0].Puzzle)]++
	}
	var chiSquare float64
	for puzzle, ways := range want {
		expected := runs * ways / solvableDeals
		chiSquare += (got[puzzle] - expected) * (got[puzzle] - expected) / expected
	}
	if len(got) != len(want) || chiSquare > 25 {
		t.Errorf("got %v, chi-square %.1f with 5 degrees of freedom", got, chiSquare)
	}
}

// One seed deals the same puzzles at any level, so the levels must share them out.
func TestEachLevelIsAThird(t *testing.T) {
	for _, c := range []struct {
		game string
		size int
	}{{"countdown", 6}, {"24", 4}, {"24", 5}, {"krypto", 5}, {"rl", 3}, {"rl", 5}, {"train", 4}} {
		if testing.Short() && c.size > 4 {
			continue
		}
		const count = 300
		game := named(t, c.game)
		game.MinSize, game.MaxSize = c.size, c.size
		all, _ := collect(t, game, count, "levels", nil)
		dealt, found, hardest := map[string]bool{}, 0, 0.0
		for _, deal := range all {
			dealt[identity(deal.Puzzle)] = true
		}
		for _, level := range []Level{Easy, Medium, Hard} {
			deals, err := collect(t, game, count*45/100, "levels", &GenerateOptions{Level: level})
			deals = slices.DeleteFunc(deals, func(d Deal) bool { return !dealt[identity(d.Puzzle)] })
			if found += len(deals); err != nil || len(deals) < count*23/100 {
				t.Errorf("%v: %d of %d are %v, %v", c, len(deals), count, level, err)
			}
			below := hardest
			for _, deal := range deals {
				if hardest = max(hardest, deal.Difficulty); deal.Difficulty < below {
					t.Errorf("%v: %+v is %v", c, deal, level)
				}
			}
			if rated, _ := Difficulty(t.Context(), deals[0].Puzzle); rated != deals[0].Difficulty {
				t.Errorf("%+v is rated %v", deals[0], rated)
			}
		}
		if found != count && !game.Rules.InOrder {
			t.Errorf("%v: the levels have %d of %d", c, found, count)
		}
	}
}

// everyRow lists the rows of tiles that a game can deal, by dealing them.
func everyRow(game Game, row, pool []int64, visit func([]int64)) {
	if len(row) >= game.MinSize {
		visit(slices.Clone(row))
	}
	for i := 0; i < len(pool) && len(row) < game.MaxSize; i++ {
		rest := pool
		if !game.Replace {
			rest = slices.Delete(slices.Clone(pool), i, i+1)
		}
		everyRow(game, append(row, pool[i]), rest, visit)
	}
}

func TestGenerateOptionsAgreeWithAPlainFilter(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range 40 {
		game := Game{Pool: []int64{1, 2, 2, 3, 12}, Replace: r.IntN(2) == 0, MinSize: 1 + r.IntN(2), MaxSize: 3}
		game.Rules = Rules{UseAll: r.IntN(2) == 0, Values: Values(r.IntN(3)), InOrder: r.IntN(3) == 0}
		excluded := Puzzle{Target: r.Int64N(8), Tiles: []int64{3, 1, 2}}
		options := &GenerateOptions{
			Targets: []Range{{5000, 5000}, {3, 7}, {-1, r.Int64N(5)}}, MinTiles: r.IntN(4), CountSolutions: true,
			Exclude: slices.Values([]Puzzle{excluded}), DisjointHands: r.IntN(2) == 0, DisjointTargets: r.IntN(2) == 0,
		}
		if r.IntN(3) == 0 {
			options.Large = new(1)
		}
		name := func(p Puzzle) string {
			if game.Rules.InOrder {
				return fmt.Sprint(p.Target, p.Tiles)
			}
			return identity(p)
		}
		want := map[string]int{} // the number of solutions
		everyRow(game, nil, game.Pool, func(tiles []int64) {
			for _, targets := range options.Targets {
				for target := targets.Min; target <= targets.Max; target++ {
					p := Puzzle{Target: target, Tiles: tiles, Rules: game.Rules}
					all, _ := AllExact(t.Context(), p)
					switch {
					case name(p) == name(excluded), options.Large != nil && Hand{Tiles: tiles}.Large() != 1,
						options.DisjointTargets && target == excluded.Target,
						options.DisjointHands && slices.Equal(slices.Sorted(slices.Values(tiles)), []int64{1, 2, 3}),
						len(tiles) < options.MinTiles, slices.ContainsFunc(all, func(s Solution) bool { return s.TilesUsed() < options.MinTiles }):
					default:
						want[name(p)] = len(all)
					}
				}
			}
		})
		for _, solutions := range want {
			options.Unsolvable += int64(1 - min(solutions, 1))
		}
		deals, err := collect(t, game, int64(len(want)), "options", options)
		got := map[string]int{}
		for _, deal := range deals {
			got[name(deal.Puzzle)] = deal.Solutions
		}
		if err != nil || !maps.Equal(got, want) {
			t.Fatalf("%+v, %+v: %v\n got %v\nwant %v", game, options, err, got, want)
		}
		options.Unsolvable++
		if _, err := collect(t, game, int64(len(want))+1, "options", options); err == nil {
			t.Fatalf("%+v, %+v: no error for one unsolvable puzzle too many", game, options)
		}
	}
}

func TestGenerateTellsTheKindsOfALargePoolApart(t *testing.T) {
	game := Game{Pool: cards(1, 600, 1), MinSize: 1, MaxSize: 1, Targets: Range{300, 300}}
	deals, err := collect(t, game, 600, "", &GenerateOptions{Unsolvable: 599})
	seen := map[int64]bool{}
	for _, deal := range deals {
		seen[deal.Tiles[0]] = true
	}
	if len(seen) != 600 || err != nil {
		t.Errorf("got %d different tiles, %v", len(seen), err)
	}
}

func TestUnsolvablePuzzlesAreScattered(t *testing.T) {
	deals, err := collect(t, named(t, "24"), 400, "", &GenerateOptions{Unsolvable: 200})
	early := len(slices.DeleteFunc(deals[:200], func(d Deal) bool { return d.Solution.TilesUsed() > 0 }))
	if err != nil || early < 80 || early > 120 {
		t.Errorf("the first half has %d of 200, %v", early, err)
	}
}

func TestGenerateRefusesAtOnce(t *testing.T) {
	far := named(t, "rl")
	far.Targets = Range{1e12, 2e12}
	for says, run := range map[string]func() ([]Deal, error){
		"at most 1820 such": func() ([]Deal, error) { return collect(t, named(t, "24"), 2000, "", nil) },
		"only 0 such":       func() ([]Deal, error) { return collect(t, far, 1, "", nil) },
		"5 large": func() ([]Deal, error) {
			return collect(t, named(t, "countdown"), 1, "", &GenerateOptions{Large: new(5)})
		},
		"negative": func() ([]Deal, error) { return collect(t, far, -1, "", nil) },
		"too many": func() ([]Deal, error) { return collect(t, named(t, "rl"), 1e8+1, "", nil) },
	} {
		if deals, err := run(); len(deals) > 0 || err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error that says %q", err, says)
		}
	}
}
