package numbers

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/naive"
)

var (
	rules24      = Rules{UseAll: true, Values: Rational}
	hardestTiles = []int64{100, 97, 89, 83, 79, 73, 71, 67, 61, 59, 53, 47}
)

// mustBeLegal holds a solution, as an expression and as steps, against the checker.
func mustBeLegal(t *testing.T, p Puzzle, s Solution) {
	t.Helper()
	p.Target = s.Value().Num
	answers := []string{s.String()}
	if s.TilesUsed() > 2 {
		answers = append(answers, strings.Join(s.Steps(), "\n"))
	}
	for _, answer := range answers {
		if judgement, err := Check(p, answer); err != nil || judgement.Verdict != Correct {
			t.Fatalf("%+v: %q is judged %+v, %v", p, answer, judgement, err)
		}
	}
}

func TestSolve(t *testing.T) {
	for _, c := range []struct {
		Puzzle
		value int64
		tiles int
	}{
		{Puzzle{Target: 24, Tiles: []int64{3, 3, 8, 8}, Rules: rules24}, 24, 4},
		{Puzzle{Target: 24, Tiles: []int64{5, 5, 5, 5}, Rules: rules24}, 24, 4},
		{Puzzle{Target: 24, Tiles: []int64{1, 2, 13, 13}, Rules: Rules{UseAll: true}}, 24, 4},
		{Puzzle{Target: 19, Tiles: []int64{19, 38, 38, 65}, Rules: Rules{UseAll: true, Values: Natural}}, 19, 4},
		{Puzzle{Target: 19, Tiles: []int64{19, 38, 38, 65}, Rules: Rules{UseAll: true}}, 25, 4},
		{Puzzle{Target: 602, Tiles: []int64{25, 100, 9, 6, 2, 5}}, 602, 3},
		{Puzzle{Target: 1, Tiles: []int64{1009, 10007, 100003}}, 1009, 1},
		{Puzzle{Target: 0, Tiles: []int64{1009, 10007, 100003}}, 1009, 1},
		{Puzzle{Target: -5, Tiles: []int64{1009, 10007, 100003}}, 1009, 1},
		{Puzzle{Target: -5, Tiles: []int64{3, 8}, Rules: Rules{Values: Rational}}, -5, 2},
		{Puzzle{Target: 7, Tiles: []int64{1, 1, 1, 1, 1, 1, 1}, Rules: Rules{Ops: "+"}}, 7, 7},
		{Puzzle{Target: 987654321, Tiles: []int64{100, 75, 50, 25, 6, 3, 9, 8, 7}}, 987656250, 9},
		{Puzzle{Target: 24, Tiles: hardestTiles, Rules: rules24}, 24, 12},
		{Puzzle{Target: -24, Tiles: hardestTiles, Rules: rules24}, -24, 12},
		{Puzzle{Target: 0, Tiles: hardestTiles, Rules: Rules{UseAll: true, Values: Rational, Ops: "+-"}}, -1, 12},
		// Sums cannot overflow, however large the product of the tiles is.
		{Puzzle{Target: 1, Tiles: []int64{1 << 52, 1<<52 + 1, 1 << 51}, Rules: Rules{Ops: "+-"}}, 1, 2},
	} {
		got, err := Solve(t.Context(), c.Puzzle)
		if err != nil || max(got.Value().Num-c.Target, c.Target-got.Value().Num) != max(c.value-c.Target, c.Target-c.value) || got.TilesUsed() != c.tiles {
			t.Fatalf("%+v: got %d = %v, %v; want %d from %d tiles", c.Puzzle, got.Value().Num, got, err, c.value, c.tiles)
		}
		mustBeLegal(t, c.Puzzle, got)
	}
}

func TestAllRefusesZeroTimesWhatOverflows(t *testing.T) {
	p := Puzzle{Target: 0, Tiles: []int64{0, 1 << 32, 1 << 32}, Rules: Rules{Values: Natural}}
	if _, err := All(t.Context(), p); err == nil || !strings.Contains(err.Error(), "0 times anything") {
		t.Errorf("got %v, want a refusal that names the cause", err)
	}
}

func TestSolveRefuses(t *testing.T) {
	for _, c := range []struct {
		Puzzle
		says  string
		limit bool
	}{
		{Puzzle{Target: 1, Tiles: nil}, "no tiles", false},
		{Puzzle{Target: 1, Tiles: []int64{-4}, Rules: Rules{Values: Natural}}, "-4 is negative", false},
		{Puzzle{Target: 1, Tiles: []int64{0}}, "tile 0", false},
		{Puzzle{Target: 1, Tiles: []int64{1}, Rules: Rules{Ops: "+^"}}, `"^"`, false},
		{Puzzle{Target: 1, Tiles: []int64{1}, Rules: Rules{Values: 3}}, "Values(3)", false},
		{Puzzle{Target: 1, Tiles: slices.Repeat([]int64{1}, 101)}, "101 tiles", true},
		{Puzzle{Target: 1 << 53, Tiles: []int64{1}}, "target", true},
		{Puzzle{Target: 1, Tiles: []int64{1 << 53}}, "tile", true},
		{Puzzle{Target: 1, Tiles: []int64{1 << 27, 1 << 26}, Rules: Rules{UseAll: true, Ops: "*"}}, "9007199254740992", true},
		{Puzzle{Target: 1, Tiles: []int64{1 << 40, 1 << 40}, Rules: Rules{UseAll: true, Ops: "*"}}, "too large", true},
		// Within the bound for distance 0, but not for the distance that is found.
		{Puzzle{Target: 1, Tiles: []int64{6073358527, 7079993803, 1125902456980891}}, "too large", true},
	} {
		_, err := Solve(t.Context(), c.Puzzle)
		if input, ok := errors.AsType[*reckon.InputError](err); !ok || input.Limit != c.limit || !strings.Contains(input.Reason, c.says) {
			t.Errorf("%+v: got %#v, want an error that says %q", c.Puzzle, err, c.says)
		}
	}
}

func TestNoSolution(t *testing.T) {
	if s, err := Solve(t.Context(), Puzzle{Target: 1, Tiles: []int64{2, 3}, Rules: Rules{UseAll: true, Ops: "/"}}); err != ErrNoSolution || s.String() != "" || s.Steps() != nil {
		t.Errorf("2 ÷ 3: got %v, %v", s, err)
	}
	if all, err := AllExact(t.Context(), Puzzle{Target: 831, Tiles: []int64{1, 3, 7, 10, 25, 50}}); err != ErrNoSolution {
		t.Errorf("831: got %v, %v", all, err)
	}
}

func TestCancelledSearchGivesTheBestSoFar(t *testing.T) {
	for _, rules := range []Rules{{}, {Values: Rational}} {
		p := Puzzle{Target: 98765432123, Tiles: hardestTiles, Rules: rules}
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		ctx = reckon.WithProgress(ctx, func(done, total int64) {
			if reports++; reports == 5000 {
				cancel()
			}
		})
		got, err := Solve(ctx, p)
		if !errors.Is(err, context.Canceled) || got.TilesUsed() < 3 {
			t.Fatalf("got %v, %v", got, err)
		}
		mustBeLegal(t, p, got)
		if all, err := All(ctx, p); !errors.Is(err, context.Canceled) {
			t.Fatalf("All: got %v, %v", all, err)
		}
	}
}

func TestAllKeepsWhatIsNotPadded(t *testing.T) {
	for want, p := range map[string]Puzzle{
		"10 * 8 + 7 / 7":    {Target: 81, Tiles: []int64{10, 8, 7, 7}},
		"100 * (10 - 5)":    {Target: 500, Tiles: []int64{100, 10, 5}},
		"130 / (4 + 1 / 3)": {Target: 30, Tiles: []int64{130, 4, 1, 3}, Rules: Rules{Values: Rational}},
	} {
		all, err := All(t.Context(), p)
		if !slices.ContainsFunc(all, func(s Solution) bool { return s.String() == want }) {
			t.Errorf("%s is not among %v, %v", want, all, err)
		}
	}
}

func randomRules(r *rand.Rand) Rules {
	return Rules{UseAll: r.IntN(2) == 0, Values: Values(r.IntN(3)), Ops: []string{"+-*/", "+-*/", "+-*/", "+-*", "+-", "*/", "-/", "-", "+*"}[r.IntN(9)]}
}

func TestReachAgainstTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 300 {
		rules, tiles := randomRules(r), make([]int64, 1+r.IntN(4))
		for i := range tiles {
			tiles[i] = max(r.Int64N([]int64{3, 12, 12, 1 << 26}[r.IntN(4)]), 1-int64(rules.Values))
		}
		targets := Range{r.Int64N(40) - 30, 10 + r.Int64N(200)}
		compiled, _ := rules.compile()
		var want []int64
		for tree := range (naive.Game{Tiles: tiles, UseAll: rules.UseAll, Values: rules.Values.String(), Ops: rules.Ops, Negate: compiled.Negate}).Results() {
			if v := tree.Value.Num(); v.IsInt64() && targets.Min <= v.Int64() && v.Int64() <= targets.Max {
				want = append(want, v.Int64())
			}
		}
		slices.Sort(want)
		got, err := Reach(t.Context(), tiles, rules, targets)
		if want = slices.Compact(want); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v, %+v, %v:\n got %v, %v\nwant %v", tiles, rules, targets, got, err, want)
		}
		for _, target := range got[:min(len(got), 8)] {
			p := Puzzle{Target: target, Tiles: tiles, Rules: rules}
			best, err := SolveExact(t.Context(), p)
			if err != nil || best.Value().Num != target {
				t.Fatalf("%+v: got %v, %v", p, best, err)
			}
			mustBeLegal(t, p, best)
		}
	}
}

func TestReachMakesNoTargetThatTheRulesForbid(t *testing.T) {
	for values, first := range map[Values]int64{Positive: 1, Natural: 0} {
		made, err := Reach(t.Context(), []int64{1, 2, 3, 4, 5, 6, 7}, Rules{Values: values}, Range{-70, 70})
		if err != nil || made[0] != first || len(made) != int(71-first) {
			t.Errorf("%v: got %v, %v", values, made, err)
		}
	}
}
