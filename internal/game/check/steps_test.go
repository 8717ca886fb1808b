package check

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// Package moves holds the labels of steps to a plain twin, under every set of rules.

// stepsCase reads "24 24 3 3 8 8; loose": a game, a target, tiles and options.
func stepsCase(t testing.TB, line string) (p game.Puzzle, c Checker) {
	t.Helper()
	puzzle, options, _ := strings.Cut(line, ";")
	words := strings.Fields(puzzle)
	g, err := game.Named(words[0])
	if err != nil {
		t.Fatal(err)
	}
	p.Rules = g.Rules
	p.Rules.Negate = game.CanNegate(g.Rules) && !g.NoNegation
	for _, word := range words[1:] {
		value, _ := game.ParseValue(word)
		p.Tiles = append(p.Tiles, value)
	}
	p.Target, p.Tiles = p.Tiles[0], p.Tiles[1:]
	for _, option := range strings.Fields(options) {
		switch option {
		case "loose":
			c.Notation = Loose
		case "in-order":
			p.Rules.InOrder = true
		case "concat":
			p.Rules.With = expr.Concat
		default:
			c.From = strings.TrimPrefix(option, "from=")
		}
	}
	return p, c
}

func TestCheckSteps(t *testing.T) {
	for _, c := range []struct{ puzzle, answer, want string }{
		{"24 24 3 3 8 8", "8/(3-8/3)", "8 / 3 = 8/3 [8/3 3 8] 3 - (8/3) = 1/3; 3 - (8/3) = 1/3 [1/3 8] 8 / (1/3) = 24; 8 / (1/3) = 24 [24] made"},
		{"24 24 3 3 8 8", "8+(8+8)", "8 + 8 = 16 [3 3 16] lost; 8 + 16 = 24 overused"},
		{"24 24 3 3 8 8", "3+3=7", "3 + 3 = 7 false_step"},
		{"24 24 3 3 8 8", "24", "24 not_a_tile"},
		{"24 24 3 3 8 8", "8/(3-3)", "3 - 3 = 0 [0 8 8] lost; 8 / 0 division_by_zero"},
		{"24 24 1 2 4 5", "(1+2)*(3+4)", "1 + 2 = 3 [3 4 5] lost; 3 + 4 = 7 not_a_tile"},
		{"24 24 1 25", "-(1-25)", "1 - 25 = -24 [-24] -(-24) = 24; -(-24) = 24 [24] made"},
		{"24 24 1 25", "-1+25", "(-1) + 25 = 24 [24] made"},
		{"countdown 24 1 25", "-1+25", "(-1) + 25 = 24 negative"},
		{"countdown 602 100 6 2", "100x6=600+2=602", "100 * 6 = 600 + 2 running_chain"},
		{"countdown 602 100 6 2; loose", "100*6=600\n+2", "100 * 6 = 600 [2 600] 600 + 2 = 602; 600 + 2 = 602 [602] made"},
		{"countdown 9 1 1 1 1 1 1 1 1", "1+1", "1 + 1 = 2 [1 1 1 1 1 1 2] unknown"},
		{"countdown 44 2 2 4; concat", "2+2=4", "2 + 2 = 4 [4 4] lost"},
		{"countdown 44 2 2 4 4; concat", "2+2=4", "2 + 2 = 4 [4 4 4] 44"},
		{"fours 34 4 4 4", "4/.4", "4 / .4 = 10 [4 10] 4! = 24"},
		{"train 10 1 2 3 4", "1+3=4", "1 + 3 = 4 out_of_order"},
		{"train 10 1 2 3 4", "2+1=3", "2 + 1 = 3 out_of_order"},
		{"train 1 2 3 2 3", "2+3=5", "2 + 3 = 5 [2 3 5] 2 + 3 = 5"},
		{"train 3 5 1 5 1", "5+1=6", "5 + 1 = 6 [1 5 6] lost"},
		{"train 2 3 1 3 1", "3-1=2", "3 - 1 = 2 [1 2 3] *"},
		{"countdown 8 1 2 3 4; in-order", "1+3=4", "1 + 3 = 4 [2 4 4] *"},
		{"rl 14 2 3 10", "3-10", "3 - 10 = -7 [-7 2] *"},
		{"24 24 1; from=r8/3,3,8", "8/3", "8 / 3 = 8/3 [8/3 8/3] lost"},
		{"24 24 1; from=r8/3,9", "8/3", ""},
		{"rl 9 -3/2 3/2", "-(3/2) = -3/2", "-(3/2) = -3/2 [-3/2 -3/2] lost"},
		{"fours 4 4 0", "4.0", "4.0 = 4.0 [4] made"},
		{"fours 2 1; from=1,r.9~", "1+.9~", "1 + .9~ = 2 [2] made"},
		{"rl -2 2", "-(2) = -2", "-(2) = -2 [-2] made"},
		{"train 10 2 6 7 1", "2-6", "2 - 6 = -4 [-4 1 7] lost"},
		{"fours 48 4 4 4", "44", "44 = 44 [4 44] 44 + 4 = 48"},
		{"fours 44 4; from=r4,4", "44", "44 = 44 not_a_tile"},
		{"fours 46 4; from=4,r4,4", "sqrt(4)", "sqrt(4) = 2 [2 4 4] 44 + 2 = 46"},
		{"fours 10 4; from=r.4,4", "4/.4", "4 / .4 = 10 [10] made"},
		{"countdown 6 1; in-order from=2,r4_1,4", "2+4", "2 + 4 = 6 [4 6] made"},
		{"countdown 5 1; in-order from=2,r3_1,4", "2+3", "2 + 3 = 5 out_of_order"},
	} {
		p, checker := stepsCase(t, c.puzzle)
		_, steps, err := checker.CheckSteps(t.Context(), &p, c.answer)
		var got []string
		for _, step := range steps {
			outlook := step.Next
			switch {
			case !step.Legal:
				got = append(got, step.Step+" "+step.Reason.Code)
				continue
			case !step.Searched:
				outlook = "unknown"
			case !step.Solvable:
				outlook = "lost"
			case outlook == "":
				outlook = "made"
			case strings.HasSuffix(c.want, "*"): // there are several ways on
				outlook = "*"
			}
			got = append(got, fmt.Sprint(step.Step, " ", step.Left, " ", outlook))
		}
		if got := strings.Join(got, "; "); got != c.want || err != nil {
			t.Errorf("%s, %q:\n got %s, %v\nwant %s", c.puzzle, c.answer, got, err, c.want)
		}
	}
}

func BenchmarkCheckSteps(b *testing.B) {
	p, checker := stepsCase(b, "24 24 4 5 6 10")
	for b.Loop() {
		checker.CheckSteps(b.Context(), &p, "10 - 4 = 6\n6 * 5 = 30\n30 - 6 = 24")
	}
}
