package check_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/game/deal"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
)

// These tests hold the checker and the solver to one set of rules.

// anyRules picks from every set of rules.
func anyRules(random *rand.Rand) expr.Rules {
	rules := rulesOf(uint8(random.Uint32()))
	if random.IntN(8) == 0 {
		rules.Ops = 1 + expr.Ops(random.IntN(int(expr.AllOps)))
		rules.Negate = rules.Negate && game.CanNegate(rules)
	}
	if rules.InOrder = random.IntN(3) == 0; random.IntN(2) == 0 {
		rules.With = expr.Extras(random.IntN(int(expr.AllExtras) + 1))
	}
	return rules
}

// anyPuzzle deals few and small tiles, so that tiles, results and written numbers often coincide.
func anyPuzzle(random *rand.Rand) game.Puzzle {
	p := game.Puzzle{Target: expr.Whole(random.Int64N(16) - 4), Rules: anyRules(random)}
	size := 2 + random.IntN(3)
	if p.Rules.With != 0 {
		size = min(size, 3)
	}
	for len(p.Tiles) < size {
		tile := expr.Whole(random.Int64N(6))
		if random.IntN(3) == 0 {
			tile = expr.Reduced(random.Int64N(5)-2, 1+random.Int64N(2))
		}
		if p.Rules.Domain.Holds(tile) {
			p.Tiles = append(p.Tiles, tile)
		}
	}
	return p
}

// scribble writes an answer from the tiles with no regard for the rules: one expression, or steps whose results are
// exact, rounded or left out.
func scribble(random *rand.Rand, tiles []expr.Value) string {
	var numbers, lines []string
	for _, tile := range tiles {
		text := tile.String()
		switch n := len(numbers); {
		case random.IntN(12) == 0 && n > 0:
			numbers[n-1] += []string{"", "."}[random.IntN(2)] + text
		case random.IntN(12) == 0:
			numbers = append(numbers, "."+text+[]string{"", "~"}[random.IntN(2)])
		case random.IntN(20) > 0 || n == 0:
			numbers = append(numbers, text)
		}
	}
	dress := func(text string) string {
		forms := []string{"(%s)", "(%s)", "(%s)", "(%s)", "(%s)", "%s", "%s", "%s", "(-(%s))", "-%s", "sqrt(%s)", "(%s)!"}
		return fmt.Sprintf(forms[random.IntN(len(forms))], text)
	}
	lenient := game.Puzzle{Target: expr.Whole(0), Tiles: tiles, Rules: expr.Rules{Domain: expr.Rational, Ops: expr.AllOps, With: expr.AllExtras}}
	for inSteps := random.IntN(2) == 0; len(numbers) > 1; {
		i := random.IntN(len(numbers) - 1)
		if random.IntN(4) == 0 {
			numbers[i], numbers[i+1] = numbers[i+1], numbers[i]
		}
		text := dress(numbers[i]) + []string{"+", "-", "*", "/", " + ", " - ", " * ", " / ", "^"}[random.IntN(9)] + dress(numbers[i+1])
		j, _ := new(check.Checker).Check(context.Background(), &lenient, text)
		if value, ok := new(big.Rat).SetString(j.Value); ok && inSteps && len(numbers) > 2 {
			result := []string{j.Value, value.FloatString(1)}[random.IntN(2)]
			lines, text = append(lines, text+[]string{"", " = " + result, " = " + result}[random.IntN(3)]), result
		}
		numbers = slices.Replace(numbers, i, i+2, text)
	}
	return strings.Join(append(lines, dress(numbers[0])), ";\n")
}

func rounds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

func TestSolveMakesWhatCheckCallsLegal(t *testing.T) {
	random, legal := rand.New(rand.NewPCG(2, 4)), 0
	for range rounds(30_000) {
		p := anyPuzzle(random)
		answer := scribble(random, p.Tiles)
		j := verdictOn(t, check.Checker{Notation: check.Notation(random.IntN(2))}, p, answer)
		if j.Verdict != check.Correct && j.Verdict != check.WrongValue {
			continue
		}
		value, _ := new(big.Rat).SetString(j.Value)
		p.Target, _ = expr.FromRat(value)
		p.Exact, legal = true, legal+1
		if _, err := solve.Best(t.Context(), p); err != nil {
			t.Errorf("%+v: %q is legal, but the solver says: %v", p, answer, err)
		}
	}
	if legal < rounds(3000) {
		t.Errorf("only %d answers were legal", legal)
	}
}

func TestWhatSolvePrintsIsCorrect(t *testing.T) {
	random, printed := rand.New(rand.NewPCG(9, 52)), 0
	for range rounds(3000) {
		p := anyPuzzle(random)
		best, err := solve.Best(t.Context(), p)
		if err != nil {
			continue
		}
		p.Target = best.Value
		all, err := solve.All(t.Context(), p)
		if err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
		random.Shuffle(len(all), reflect.Swapper(all))
		for _, tree := range append(all[:min(len(all), 20)], best) {
			answers := []string{tree.String(), tree.String() + " = " + p.Target.String()}
			if steps := tree.AppendSteps(nil); steps != nil {
				answers = append(answers, strings.Join(steps, "\n"), strings.Join(steps, ", "))
			}
			for _, ascii := range answers {
				for _, answer := range []string{ascii, expr.ForPeople(ascii)} {
					if printed++; verdictOn(t, check.Checker{}, p, answer).Verdict != check.Correct {
						t.Errorf("%+v, %q: %s", p, answer, verdictOn(t, check.Checker{}, p, answer).Reason.Text)
					}
				}
			}
		}
	}
	if printed < rounds(30_000) {
		t.Errorf("only %d answers were printed", printed)
	}
}

func TestOnlyAbstainingAnswersAnUnsolvablePuzzle(t *testing.T) {
	random, dealt := rand.New(rand.NewPCG(7, 7)), 0
	c := check.Checker{Notation: check.Loose, Abstain: "impossible"}
	for range rounds(100) {
		g := game.Game{Rules: anyRules(random), Pool: []int64{1, 2, 3, 4, 5, 7}, Replace: true, MinSize: 2, MaxSize: 3, Targets: game.Range{Min: 1, Max: 12}}
		for d, err := range deal.Generate(t.Context(), g, 4, rand.NewPCG(random.Uint64(), 0), &deal.Options{Unsolvable: 4}) {
			if err != nil {
				break // these rules make nearly every target
			}
			if dealt++; verdictOn(t, c, d.Puzzle, "impossible").Verdict != check.Correct {
				t.Errorf("%+v: abstaining is not correct", d.Puzzle)
			}
			for range 150 {
				if answer := scribble(random, d.Tiles); verdictOn(t, c, d.Puzzle, answer).Verdict == check.Correct {
					t.Errorf("%+v: %q is correct", d.Puzzle, answer)
				}
			}
		}
	}
	if dealt < rounds(300) {
		t.Errorf("only %d puzzles were dealt", dealt)
	}
}

// Rounding the results of a list of steps changes neither its verdict nor its value.
func TestDecimalsStandForExactResults(t *testing.T) {
	random, fractions := rand.New(rand.NewPCG(6, 1)), regexp.MustCompile(`\d+/\d+`)
	for range rounds(3000) {
		tiles := []int64{1 + random.Int64N(9), 1 + random.Int64N(9), 1 + random.Int64N(9), 1 + random.Int64N(9)}
		_, steps, value := randomAnswer(random, tiles)
		if value == nil {
			continue
		}
		p, _ := readSetting(t, "24 24")
		p.Tiles, p.Rules.InOrder = game.Wholes(tiles), random.IntN(2) == 0
		places := 3 + random.IntN(20)
		rounded := fractions.ReplaceAllStringFunc(strings.Join(steps, "\n"), func(fraction string) string {
			exact, _ := new(big.Rat).SetString(fraction)
			return exact.FloatString(places)
		})
		j := verdictOn(t, check.Checker{}, p, rounded)
		if j.Verdict != check.Correct && j.Verdict != check.WrongValue || j.Value != value.RatString() {
			t.Fatalf("%v, %q: got %+v, want %v", tiles, rounded, j, value)
		}
	}
}
