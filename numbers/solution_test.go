package numbers

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/game/expr"
)

// randomPuzzle mixes extras, order, values and fractions.
func randomPuzzle(r *rand.Rand) Puzzle {
	rules := randomRules(r)
	rules.With, rules.InOrder = Extras(r.IntN(64)*r.IntN(2)), r.IntN(3) == 0
	number := func(limit int64) Fraction {
		switch {
		case rules.Values == Positive:
			return Fraction{1 + r.Int64N(limit), 1}
		case rules.Values == Rational && r.IntN(6) == 0:
			return Fraction{r.Int64N(2*limit) - limit, 1 + r.Int64N(4)}
		}
		return Fraction{r.Int64N(limit), 1}
	}
	tiles := make([]Fraction, 1+r.IntN(4))
	for i := range tiles {
		tiles[i] = number(13)
	}
	return NewPuzzle(number(100), tiles, rules)
}

func TestSolutionsAreCorrectAndSurviveJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 600 {
		p := randomPuzzle(r)
		all, err := All(t.Context(), p)
		best, bestErr := Solve(t.Context(), p)
		if err != bestErr || err != nil && err != ErrNoSolution {
			t.Fatalf("%+v: got %v and %v", p, err, bestErr)
		}
		for _, s := range append(all[max(len(all)-3, 0):], best) {
			data, _ := json.Marshal(s)
			var back Solution
			if err := json.Unmarshal(data, &back); err != nil {
				t.Fatalf("%s: %v", data, err)
			}
			if again, _ := json.Marshal(back); string(again) != string(data) {
				t.Fatalf("%s comes back as %s", data, again)
			}
			if s == (Solution{}) {
				continue
			}
			_, tiles := p.Numbers()
			solved := NewPuzzle(s.Value(), tiles, p.Rules)
			for _, answer := range []string{s.String(), expr.ForPeople(s.String())} {
				if j, err := Check(solved, answer); err != nil || j.Verdict != Correct {
					t.Fatalf("%+v: %s is judged %+v, %v", solved, answer, j, err)
				}
			}
		}
	}
}

func TestSolutionFromBadJSON(t *testing.T) {
	for text, field := range map[string]string{
		`{"value":3,"expression":"1+2","tiles_used":2}`: "expression",
		`{"value":3}`: "expression",
		`{"value":4,"expression":"1 + 2","tiles_used":2}`:                                   "value",
		`{"value":3,"expression":"1 + 2","tiles_used":1}`:                                   "tiles_used",
		`{"value":3,"expression":"1 + 2","tiles_used":101}`:                                 "tiles_used",
		`{"value":257,"expression":"1` + strings.Repeat(" + 1", 256) + `","tiles_used":12}`: "expression",
	} {
		var s Solution
		if refusal, ok := errors.AsType[*reckon.InputError](json.Unmarshal([]byte(text), &s)); !ok || refusal.Field != field {
			t.Errorf("%.80s: got %v", text, refusal)
		}
	}
}

func TestValueIsNeverCutShort(t *testing.T) {
	best, err := Solve(t.Context(), NewPuzzle(Fraction{14, 4}, []Fraction{{7, 1}, {2, 1}}, rules24))
	if got := fmt.Sprint(best.Value(), " = ", best); got != "7/2 = 7 / 2" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFold(t *testing.T) {
	for _, c := range []struct {
		tiles []int64
		sizes []int
	}{{[]int64{1, 1, 11, 13}, []int{22}}, {[]int64{1, 4, 5, 6}, []int{1, 1}}} {
		all, _ := All(t.Context(), Puzzle{Target: 24, Tiles: c.tiles, Rules: rules24})
		if groups := Fold(all); !slices.EqualFunc(groups, c.sizes, func(g []Solution, size int) bool { return len(g) == size }) || groups[0][0] != all[0] {
			t.Errorf("%v: got %v", c.tiles, groups)
		}
	}
}

func TestFractionText(t *testing.T) {
	for text, want := range map[string]string{
		"-4": "-4", "010/4": "5/2", "6.5": "13/2", "-.25": "-1/4", "2.4e1": "24", "010.5": "21/2",
		"": "", "1/0": "", "1/-3": "", "0x10": "", "1/2e3": "", "1_0": "", "1e99": "", ".": "",
	} {
		var f Fraction
		if err := f.UnmarshalText([]byte(text)); (err != nil) != (want == "") || err == nil && f.String() != want {
			t.Errorf("%q: got %v, %v", text, f, err)
		}
	}
}

func TestLimitsOfMoreRules(t *testing.T) {
	for rules, limit := range map[Rules]int{
		{With: AllExtras, Values: Rational}:                5,
		{With: AllExtras}:                                  6,
		{With: Power | Concat}:                             6,
		{With: AllExtras, Values: Rational, InOrder: true}: 6,
		{With: Root | Factorial, InOrder: true}:            7,
		{With: Power | Concat, InOrder: true}:              10,
		{InOrder: true}:                                    10,
	} {
		p := Puzzle{Target: 1, Tiles: slices.Repeat([]int64{1}, limit), Rules: rules}
		if _, err := Solve(t.Context(), p); err != nil {
			t.Errorf("%+v: %v", p, err)
		}
		p.Tiles = append(p.Tiles, 1)
		_, err := Solve(t.Context(), p)
		if refusal, ok := errors.AsType[*reckon.InputError](err); !ok || !refusal.Limit {
			t.Errorf("%+v: got %v", p, err)
		}
	}
}
