package numbers

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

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
		case option == "extract":
			c.Extract = true
		case option == "after":
			c.After = "</think>"
		case option == "abstain":
			c.Abstain = "no solution"
		case option == "in-order":
			game.Rules.InOrder = true
		case option == "open-tag", option == "line":
			c.Fallback = append(c.Fallback, Place(option))
		case c.Notation.UnmarshalText([]byte(option)) != nil && err == nil:
			err = game.Rules.With.UnmarshalText([]byte(option))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return NewPuzzle(numbers[0], numbers[1:], game.Rules), c
}

func TestCheckCases(t *testing.T) {
	text, err := os.ReadFile("testdata/answers.txt")
	if err != nil {
		t.Fatal(err)
	}
	var p Puzzle
	var c Checker
	for i, line := range strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n") {
		if setting, ok := strings.CutPrefix(line, "> "); ok {
			p, c = parseCase(t, setting)
		} else if line != "" && line[0] != '#' {
			want := strings.SplitN(line, " ", 3)
			j, steps, err := c.CheckSteps(t.Context(), p, strings.ReplaceAll(want[2], "⏎", "\n"))
			if err != nil || string(j.Verdict) != want[0] || j.Code != want[1] {
				t.Errorf("line %d, %s: got %+v, %v", i+1, line, j, err)
			}
			if problem := disagreement(j, steps); problem != "" {
				t.Errorf("line %d, %s: %s: %+v", i+1, line, problem, steps)
			}
		}
	}
}

// disagreement says how an answer's steps contradict its verdict, if they do.
func disagreement(j Judgement, steps []JudgedStep) string {
	illegal := slices.IndexFunc(steps, func(s JudgedStep) bool { return !s.Legal })
	switch {
	case illegal >= 0 && (illegal < len(steps)-1 || steps[illegal].Reason == ""):
		return "an illegal step is not last, or has no reason"
	case illegal < 0 && (j.Verdict == IllegalStep || j.Verdict == WrongTiles && j.Code != "left_over"):
		return "no step is illegal"
	case j.Verdict == Correct && slices.ContainsFunc(steps, func(s JudgedStep) bool { return !s.Legal || s.Searched && !s.Solvable }):
		return "a correct answer has a bad step"
	}
	return ""
}

// disguises are ways to dress up an answer, at %s. None adds or changes a calculation.
var disguises = []string{
	"**%s**", "***%s***", "__%s__", "`%s`", "||%s||", "```\n%s\n```", "```text\n%s\n```", "$%s$", `\[%s\]`, `\text{%s}`, `\boxed{%s}`,
	"<answer>%s</answer>", "<answer>%s", "<think>hm</think>%s", "Answer: %s", "Steps:\n%s", "Step 1: %s", "=%s", "%s=", "%s.", "%s!", "%s then",
	"%s = 24", "24 = %s", `%s = \boxed{24}`, "%s (left: 24)", "%s\nAnswer: 24", "%s, 24", "%s 24", "%s\n24", `%s \boxed{24}`, `\boxed{24} %s`,
	"%s <answer></answer>", "<answer>24</answer>%s", "So it is %s, which is 24", "%s\nThat makes 24 ✓", "答案：%s", "~~%s~~", "(%s)", "%s\n\n", "> %s",
}

func TestCheckNeverRewardsADisguise(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 24))
	rounds, read := 40_000, 0
	if testing.Short() {
		rounds /= 10
	}
	for range rounds {
		p := rationalPuzzle(24)
		for range 4 {
			p.Tiles = append(p.Tiles, 1+random.Int64N(9))
		}
		// It makes 24 with the wrong tiles, or misses with the right ones, and may lie about that.
		used := slices.Clone(p.Tiles)
		answer, steps, value := randomAnswer(random, used)
		if value == nil {
			continue
		} else if value.Cmp(big.NewRat(24, 1)) == 0 {
			p.Tiles = [][]int64{used[1:], append(used, 5), append(used[1:], used[0]+10)}[random.IntN(3)]
		} else if random.IntN(2) == 0 {
			steps[2] = strings.TrimSuffix(steps[2], value.RatString()) + "24"
		}
		if random.IntN(2) == 0 {
			bullet := []string{"", "", "- ", "* ", "1. ", "Step 2: "}[random.IntN(6)]
			answer = bullet + strings.Join(steps, []string{"\n", ", ", " then "}[random.IntN(3)]+bullet)
			if strings.HasPrefix(answer, "- ") && !strings.Contains(answer, "\n") {
				continue // these dashes are minus signs
			}
		}
		for range random.IntN(4) {
			answer = strings.Replace(disguises[random.IntN(len(disguises))], "%s", answer, 1)
		}
		c := Checker{Notation: Notation(random.IntN(3)), Extract: random.IntN(4) == 0}
		if random.IntN(2) == 0 {
			c.Fallback = []Place{InOpenTag, InLine}
		}
		j, err := c.Check(t.Context(), p, answer)
		if j.Verdict == Correct || err != nil {
			t.Fatalf("%v, %+v, %q: got %+v, %v", p.Tiles, c, answer, j, err)
		} else if j.Verdict != Unreadable {
			read++
		}
	}
	if read < rounds/3 {
		t.Errorf("only %d of %d disguises were read at all", read, rounds)
	}
}

func TestCheckWithstandsRepeatedMarkup(t *testing.T) {
	c := Checker{Notation: Loose, Abstain: "no", Fallback: []Place{InLine}}
	p, _ := parseCase(t, "fours 24 4 4 4 4")
	// Quadratic time on any of these would take minutes.
	for _, piece := range []string{"` ", "**", `\text{`, "}", "(left: ", "1,000", "1 ", "=1 (", "- \n", "Step 1", "√", "4^", "<answer></answer>", `\boxed{1}`, "$ ", "a "} {
		text := strings.Repeat(piece, 1<<18/len(piece))
		for _, c := range []Checker{{}, c} {
			if j, err := c.Check(t.Context(), p, text); j.Verdict == Correct || err != nil {
				t.Errorf("%q: got %+v, %v", piece, j, err)
			}
		}
	}
}

func TestJudgementKeepsItsPointsInJSON(t *testing.T) {
	countdown, _ := GameNamed("countdown")
	for answer, want := range map[string]int{"100": 10, "100+5": 7, "100-10": 5, "5": 0, "99": 0} {
		j, _ := Checker{Extract: true}.Check(t.Context(), countdownPuzzle(100, 100, 5, 10), `\boxed{`+answer+"}")
		text, _ := json.Marshal(j)
		var stored Judgement
		err := json.Unmarshal(text, &stored)
		if points, scored := countdown.Points(stored); err != nil || stored != j || points != want || !scored {
			t.Errorf("%s came back as %+v, %v", text, stored, err)
		}
	}
	if _, scored := countdown.Points(Judgement{Verdict: Correct}); scored {
		t.Error("a judgement that was stored without its score is given one")
	}
}

func TestPassAtIsARatioOfBinomials(t *testing.T) {
	for samples := int64(1); samples <= 12; samples++ {
		for correct := range samples + 1 {
			for k := int64(1); k <= samples; k++ {
				allWrong, _ := new(big.Rat).SetFrac(new(big.Int).Binomial(samples-correct, k), new(big.Int).Binomial(samples, k)).Float64()
				if got := PassAt(int(k), int(samples), int(correct)); math.Abs(got-(1-allWrong)) > 1e-14 {
					t.Fatalf("pass@%d with %d of %d is %v, want %v", k, correct, samples, got, 1-allWrong)
				}
			}
		}
	}
	if got := PassAt(3, 2, 1); !math.IsNaN(got) {
		t.Errorf("pass@3 of 2 samples is %v", got)
	}
}
