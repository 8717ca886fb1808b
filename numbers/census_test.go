package numbers

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func named(t testing.TB, name string) Game {
	game, err := GameNamed(name)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestCensusGivesThePublishedValues(t *testing.T) {
	r, err := Census(t.Context(), named(t, "countdown"), nil)
	if err != nil {
		t.Fatal(err)
	}
	var solvable, perfect []int64
	for _, group := range r.ByLarge[:5] {
		solvable, perfect = append(solvable, group.Plain.Solvable), append(perfect, group.Plain.PerfectHands)
	}
	hardest := 100 + slices.Index(r.Plain.ByTarget, slices.Min(r.Plain.ByTarget))
	got := fmt.Sprint(r.Plain.Hands, r.Weighted.Hands, solvable, perfect, hardest, r.Worst[0].Tiles, r.Worst[0].Reachable)
	if want := "13243 134596 [1966573 4971884 3195793 693971 43765] [5 614 603 4 0] 947 [1 1 2 2 3 3] 0"; got != want {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func randomGame(r *rand.Rand) Game {
	game := Game{Rules: randomRules(r), Replace: r.IntN(4) == 0, Targets: Range{r.Int64N(30) - 5, 30 + r.Int64N(100)}}
	for range 4 + r.IntN(4) {
		game.Pool = append(game.Pool, max(r.Int64N(16), 1-int64(game.Rules.Values)))
	}
	game.MaxSize = 1 + r.IntN(4)
	game.MinSize = max(1, game.MaxSize-r.IntN(2))
	return game
}

func TestCensusAgainstReachAndItsShards(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 80 {
		game := randomGame(r)
		targets := game.Targets.Max - game.Targets.Min + 1
		want := Totals{Tally{ByTarget: make([]int64, targets)}, Tally{ByTarget: make([]int64, targets)}}
		whole, err := Census(t.Context(), game, &CensusOptions{EachHand: func(hand Hand, unreachable []int64) error {
			made, err := Reach(t.Context(), hand.Tiles, game.Rules, game.Targets)
			all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(made, unreachable))))
			if len(made) != hand.Reachable || len(all) != len(made)+len(unreachable) || int64(len(all)) != targets {
				t.Fatalf("%+v: %+v misses %v, but Reach makes %v", game, hand, unreachable, made)
			}
			for tally, times := range map[*Tally]int64{&want.Plain: 1, &want.Weighted: hand.Deals} {
				tally.Hands, tally.Solvable = tally.Hands+times, tally.Solvable+times*int64(len(made))
				if len(unreachable) == 0 {
					tally.PerfectHands += times
				}
				for _, target := range made {
					tally.ByTarget[target-game.Targets.Min] += times
				}
			}
			return err
		}})
		if err != nil || !reflect.DeepEqual(whole.Totals, want) {
			t.Fatalf("%+v:\n got %+v, %v\nwant %+v", game, whole, err, want)
		}

		merged, shards := new(CensusResult), 1+r.IntN(7)
		for _, i := range r.Perm(shards) {
			part, err := Census(t.Context(), game, &CensusOptions{Shard: i + 1, Shards: shards})
			if err != nil {
				t.Fatal(err)
			}
			merged.Merge(part)
		}
		if !reflect.DeepEqual(merged, whole) {
			t.Fatalf("%+v in %d shards:\n got %+v\nwant %+v", game, shards, merged, whole)
		}
	}
}

func TestCensusByLargeTilesAgainstAllHands(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 80 {
		game, options := randomGame(r), CensusOptions{Shards: 1 + r.IntN(4)}
		if fewest := r.Int64N(2); r.IntN(2) == 0 {
			options.Large = &Range{fewest, fewest + r.Int64N(3)}
		}
		got, want := map[string][4]int64{}, map[string][4]int64{}
		add := func(sets map[string][4]int64, s LargeSet) {
			sum := sets[fmt.Sprint(s.Large)]
			sets[fmt.Sprint(s.Large)] = [4]int64{sum[0] + s.Hands, sum[1] + s.Solvable, sum[2] + s.WeightedHands, sum[3] + s.WeightedSolvable}
		}
		_, err := Census(t.Context(), game, &CensusOptions{EachHand: func(h Hand, _ []int64) error {
			if large := int64(h.Large()); options.Large == nil || options.Large.Min <= large && large <= options.Large.Max {
				made := int64(h.Reachable)
				add(want, LargeSet{h.Tiles[len(h.Tiles)-h.Large():], 1, made, h.Deals, h.Deals * made})
			}
			return nil
		}})
		if err != nil {
			t.Fatal(err)
		}
		for options.Shard = 1; options.Shard <= options.Shards; options.Shard++ {
			options.EachSet = nil
			plain, _ := Census(t.Context(), game, &options)
			seen := map[string]bool{}
			options.EachSet = func(set LargeSet) error {
				if add(got, set); seen[fmt.Sprint(set.Large)] {
					t.Fatalf("%+v: one shard has %v twice", game, set.Large)
				}
				seen[fmt.Sprint(set.Large)] = true
				return nil
			}
			// Asking for rows must not change which hands a shard has. A census of no hands is refused.
			withRows, err := Census(t.Context(), game, &options)
			if (err != nil) != (len(want) == 0) || !reflect.DeepEqual(withRows, plain) {
				t.Fatalf("%+v, %+v:\n got %+v, %v\nwant %+v", game, options, withRows, err, plain)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v, %+v:\n got %v\nwant %v", game, options, got, want)
		}
	}
}

func cards(lowest, highest int64, copies int) (pool []int64) {
	for card := lowest; card <= highest; card++ {
		pool = append(pool, slices.Repeat([]int64{card}, copies)...)
	}
	return pool
}

func TestCensusRefusesWithItsSize(t *testing.T) {
	for says, change := range map[string]func(*Game){
		"100001 targets":      func(g *Game) { g.Targets = Range{0, 100000} },
		"22760723700 hands":   func(g *Game) { g.MinSize, g.MaxSize = 7, 7 },
		"deals of a hand":     func(g *Game) { g.Pool, g.MaxSize = cards(1, 2, 99), 12 },
		"251 different tiles": func(g *Game) { g.Pool = cards(1, 251, 1) },
		"13 tiles":            func(g *Game) { g.MaxSize = 13 },
		"pool of 3":           func(g *Game) { g.Pool, g.Replace = cards(1, 3, 1), false },
	} {
		game := named(t, "rl")
		change(&game)
		if _, err := Census(t.Context(), game, nil); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error that says %q", err, says)
		}
	}
}
