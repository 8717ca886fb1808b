package numbers

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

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
		{"train 10 1 2 3 4", "1+3=4", "1 + 3 = 4 [2 4 4] lost"},
		{"train 10 1 2 3 4", "2+1=3", "2 + 1 = 3 out_of_order"},
		{"train 1 2 3 2 3", "2+3=5", "2 + 3 = 5 [2 3 5] 2 + 3 = 5"},
		{"train 3 5 1 5 1", "5+1=6", "5 + 1 = 6 [1 5 6] lost"},
		{"train 2 3 1 3 1", "3-1=2", "3 - 1 = 2 [1 2 3] *"},
		{"countdown 8 1 2 3 4; in-order", "1+3=4", "1 + 3 = 4 [2 4 4] *"},
	} {
		p, checker := parseCase(t, c.puzzle)
		_, steps, err := checker.CheckSteps(t.Context(), p, c.answer)
		var got []string
		for _, step := range steps {
			outlook := step.Next
			switch {
			case !step.Legal:
				got = append(got, step.Step+" "+step.Code)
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

// reachesPlainly tries every step.
func reachesPlainly(rules Rules, target *big.Rat, left []*big.Rat) bool {
	if (len(left) == 1 || !rules.UseAll) && slices.ContainsFunc(left, func(x *big.Rat) bool { return x.Cmp(target) == 0 }) {
		return true
	}
	for i := range left {
		for j := range left {
			for _, op := range rules.Ops {
				if r := (plainReferee{rules: rules}); i != j {
					z := r.apply(string(op), left[i], left[j])
					if z != nil && !r.illegal && reachesPlainly(rules, target, append(withoutTwo(left, i, j), z)) {
						return true
					}
				}
			}
		}
	}
	return false
}

func withoutTwo(list []*big.Rat, i, j int) []*big.Rat {
	return slices.Delete(slices.Delete(slices.Clone(list), max(i, j), max(i, j)+1), min(i, j), min(i, j)+1)
}

func TestCheckStepsAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 8))
	for range 600 {
		p := Puzzle{Target: 1 + random.Int64N(20), Rules: rulesFromBits(uint8(random.Uint32()))}
		p.Rules.NoNegation = true // as in reachesPlainly
		var left []*big.Rat
		for range 3 + random.IntN(2) {
			p.Tiles = append(p.Tiles, 1+random.Int64N(9))
			left = append(left, big.NewRat(p.Tiles[len(p.Tiles)-1], 1))
		}
		var lines, want []string
		for r := (plainReferee{rules: p.Rules}); len(left) > 1 && !r.illegal; {
			pick, op := random.Perm(len(left)), string("+-*/"[random.IntN(4)])
			x, y := left[pick[0]], left[pick[1]]
			z := r.apply(op, x, y)
			if z == nil {
				break
			}
			lines = append(lines, fmt.Sprintf("(%s) %s (%s) = %s", x.RatString(), op, y.RatString(), z.RatString()))
			left = append(withoutTwo(left, pick[0], pick[1]), z)
			slices.SortFunc(left, (*big.Rat).Cmp)
			var texts []string
			for _, x := range left {
				texts = append(texts, x.RatString())
			}
			if r.illegal {
				want = append(want, "false [] false")
			} else {
				want = append(want, fmt.Sprint(true, texts, reachesPlainly(p.Rules, big.NewRat(p.Target, 1), left)))
			}
		}
		_, steps, err := Checker{}.CheckSteps(t.Context(), p, strings.Join(lines, "\n"))
		var got []string
		for _, step := range steps {
			got = append(got, fmt.Sprint(step.Legal, step.Left, step.Solvable))
		}
		if !slices.Equal(got, want) || err != nil {
			t.Fatalf("%+v, %q: got %q, %v; want %q", p, lines, got, err, want)
		}
	}
}

// A player who takes every hint, and anyone who copies a solution, is correct.
func TestHintsAndSolutionsAreCorrect(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 16))
	solved := 0
	for range 600 {
		rules := rulesFromBits(uint8(random.Uint32()))
		rules.InOrder = random.IntN(3) == 0
		if random.IntN(2) == 0 {
			rules.With = Extras(random.IntN(int(AllExtras) + 1))
		}
		var tiles []Fraction
		for range 3 {
			tile := Fraction{1 + random.Int64N(5), 1}
			if rules.Values == Rational && random.IntN(4) == 0 {
				tile = Fraction{random.Int64N(9) - 4, 1 + random.Int64N(3)}
			}
			tiles = append(tiles, tile)
		}
		p := NewPuzzle(Fraction{1 + random.Int64N(15), 1}, tiles, rules)
		solution, err := SolveExact(t.Context(), p)
		position, _ := p.Start(t.Context())
		if position.Solvable != (err == nil) {
			t.Fatalf("%+v: got %+v, but the search gave %v", p, position, err)
		} else if err != nil {
			continue
		}
		solved++
		var hints []string
		for position.Next != "" && len(hints) < 20 {
			hints = append(hints, position.Next)
			_, steps, _ := Checker{}.CheckSteps(t.Context(), p, strings.Join(hints, "\n"))
			if position = (Position{}); len(steps) == len(hints) {
				position = steps[len(steps)-1].Position
			}
		}
		for _, answer := range []string{solution.String(), strings.Join(solution.Steps(), "\n"), strings.Join(hints, "\n")} {
			if j, _ := Check(p, answer); j.Verdict != Correct && answer != "" {
				t.Errorf("%+v, %q: got %+v", p, answer, j)
			}
		}
	}
	if solved < 150 {
		t.Errorf("only %d puzzles had a solution", solved)
	}
}

func BenchmarkCheckSteps(b *testing.B) {
	p := rationalPuzzle(24, 4, 5, 6, 10)
	for b.Loop() {
		Checker{}.CheckSteps(b.Context(), p, "10 - 4 = 6\n6 * 5 = 30\n30 - 6 = 24")
	}
}

func rationalPuzzle(target int64, tiles ...int64) Puzzle {
	return Puzzle{Target: target, Tiles: tiles, Rules: Rules{UseAll: true, Values: Rational}}
}

// parseCase reads "24 24 3 3 8 8; loose": a game, a target, tiles and options.
func parseCase(t *testing.T, line string) (p Puzzle, c Checker) {
	t.Helper()
	puzzle, options, _ := strings.Cut(line, ";")
	words := strings.Fields(puzzle)
	game, err := GameNamed(words[0])
	numbers := make([]Fraction, len(words)-1)
	for i := range numbers {
		if err == nil {
			err = numbers[i].UnmarshalText([]byte(words[i+1]))
		}
	}
	for _, option := range strings.Fields(options) {
		switch {
		case option == "in-order":
			game.Rules.InOrder = true
		case c.Notation.UnmarshalText([]byte(option)) != nil && err == nil:
			err = game.Rules.With.UnmarshalText([]byte(option))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return NewPuzzle(numbers[0], numbers[1:], game.Rules), c
}

// A plainReferee works in big.Rat, and notes whether a step was illegal.
type plainReferee struct {
	rules   Rules
	illegal bool
}

func (r *plainReferee) apply(op string, x, y *big.Rat) *big.Rat {
	if x == nil || y == nil || op == "/" && y.Sign() == 0 {
		return nil
	}
	z := new(big.Rat)
	map[string]func(x, y *big.Rat) *big.Rat{"+": z.Add, "-": z.Sub, "*": z.Mul, "/": z.Quo}[op](x, y)
	natural := z.IsInt() && z.Sign() >= 0
	allowed := map[Values]bool{Positive: natural && z.Sign() > 0, Natural: natural, Rational: true}[r.rules.Values]
	r.illegal = r.illegal || !allowed || !strings.Contains(r.rules.Ops, op)
	return z
}

func rulesFromBits(bits uint8) Rules {
	return Rules{UseAll: bits&1 == 1, Values: Values(bits >> 1 % 3), Ops: []string{"+-*/", "+-*/", "+-*", "+*/"}[bits>>6]}
}
