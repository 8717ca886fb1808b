package check_test

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/game/expr"
)

// readSetting reads "24 24 3 3 8 8; loose": a game, a target, tiles and options.
func readSetting(t *testing.T, line string) (p game.Puzzle, c check.Checker) {
	t.Helper()
	puzzle, options, _ := strings.Cut(line, ";")
	words := strings.Fields(puzzle)
	g, err := game.Named(words[0])
	for _, word := range words[1:] {
		rat, _ := new(big.Rat).SetString(word)
		value, _ := expr.FromRat(rat)
		p.Tiles = append(p.Tiles, value)
	}
	p.Target, p.Tiles, p.Rules = p.Tiles[0], p.Tiles[1:], g.Rules
	for _, option := range strings.Fields(options) {
		var problem error
		switch name, value, _ := strings.Cut(option, "="); name {
		case "extract":
			c.Extract = true
		case "whole":
			c.Whole = true
		case "after":
			c.After = "</think>"
		case "abstain":
			c.Abstain = "no solution"
		case "open-tag", "line":
			c.Fallback = append(c.Fallback, check.Place(name))
		case "loose", "strict":
			c.Notation, problem = check.ParseNotation(name)
		case "in-order":
			p.Rules.InOrder = true
		case "negate":
			p.Rules.Negate = true
		case "values":
			p.Rules.Domain, problem = game.ParseDomain(value)
		case "ops":
			p.Rules.Ops, problem = game.ParseOps(value)
		default:
			p.Rules.With, problem = game.ParseExtras(name)
		}
		err = errors.Join(err, problem)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p, c
}

func TestCases(t *testing.T) {
	for _, name := range []string{"testdata/answers.txt", "testdata/reasons.txt"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var p game.Puzzle
		var c check.Checker
		for i, line := range strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n") {
			if setting, ok := strings.CutPrefix(line, "> "); ok {
				p, c = readSetting(t, setting)
			} else if line != "" && line[0] != '#' {
				line, said, explained := strings.Cut(line, " ⇒ ")
				want := strings.SplitN(line, " ", 3)
				j, steps, err := c.CheckSteps(t.Context(), &p, strings.NewReplacer("⏎", "\n", "␍", "\r").Replace(want[2]))
				got := j.Value + ": " + j.Reason.Text.String()
				if err != nil || string(j.Verdict) != want[0] || j.Reason.Code != want[1] || explained && got != said {
					t.Errorf("%s:%d: %s: got %s %s ⇒ %s, %v", name, i+1, line, j.Verdict, j.Reason.Code, got, err)
				}
				if problem := contradiction(j, steps); problem != "" {
					t.Errorf("%s:%d: %s: %s: %+v", name, i+1, line, problem, steps)
				}
			}
		}
	}
}

// contradiction says how an answer's steps contradict its verdict, if they do.
func contradiction(j check.Judgement, steps []check.JudgedStep) string {
	illegal := slices.IndexFunc(steps, func(s check.JudgedStep) bool { return !s.Legal })
	switch {
	case illegal >= 0 && (illegal < len(steps)-1 || !steps[illegal].Reason.Found()):
		return "an illegal step is not last, or has no reason"
	case illegal < 0 && (j.Verdict == check.IllegalStep || j.Verdict == check.WrongTiles && j.Reason.Code != "left_over"):
		return "no step is illegal"
	case j.Verdict == check.Correct && slices.ContainsFunc(steps, func(s check.JudgedStep) bool { return !s.Legal || s.Searched && !s.Solvable }):
		return "a correct answer has a bad step"
	}
	return ""
}

// verdictOn judges an answer to a puzzle that is valid.
func verdictOn(t *testing.T, c check.Checker, p game.Puzzle, answer string) check.Judgement {
	t.Helper()
	j, err := c.Check(t.Context(), &p, answer)
	if err != nil {
		t.Fatalf("%+v, %.200q: %v", p, answer, err)
	}
	return j
}

func TestLimits(t *testing.T) {
	const megabyte = 1 << 20
	nested := func(levels int) string { return strings.Repeat("(", levels) + "1" + strings.Repeat(")", levels) }
	product := func(tiles int) string { return "1" + strings.Repeat("*1", tiles-1) }
	digits := strings.Repeat("7", megabyte/2-20)
	for i, c := range []struct {
		tiles  int
		answer string
		want   check.Verdict
	}{
		{1, nested(200), check.Correct},
		{1, nested(201), check.Unreadable},
		{100, product(100) + "=1", check.Correct},
		{100, product(201), check.Unreadable},
		{101, "1", check.Unreadable},
		{100, strings.Repeat("1*1=1\n", 99), check.Correct},
		{100, strings.Repeat("1*1=1\n", 100), check.Unreadable},
		{1, strings.Repeat("1=1,", megabyte/4), check.Unreadable},
		{1, strings.Repeat(" ", megabyte-1) + "1", check.Correct},
		{1, strings.Repeat(" ", megabyte) + "1", check.Unreadable},
		{1, strings.Repeat("0", megabyte-1) + "1", check.Correct},
		{1, strings.Repeat("-", megabyte-1) + "1", check.IllegalStep},
		{1, strings.Repeat(`\frac{`, megabyte/6), check.Unreadable},
		{1, digits + "*" + digits, check.WrongTiles},
		{1, "1=" + digits, check.IllegalStep},
		{1, "1=1." + strings.Repeat("0", 49), check.Correct},
		{1, "1=1." + digits, check.Unreadable},
		{2, "1*1" + strings.Repeat("=1*1", 100) + "=1", check.Correct},
		{2, "1*1" + strings.Repeat("=1*1", 101) + "=1", check.Unreadable},
		{3, "1+1=" + digits + "," + digits + "*1=1", check.IllegalStep},
	} {
		p, _ := readSetting(t, "countdown 1"+strings.Repeat(" 1", c.tiles))
		j := verdictOn(t, check.Checker{}, p, c.answer)
		if j.Verdict != c.want || len(j.Reason.Text.String()) > 200 {
			t.Errorf("case %d: got %s, %.300q; want %s", i, j.Verdict, j.Reason.Text, c.want)
		}
	}
}

// Quadratic time on any of these texts would take minutes.
func TestRepeatedMarkupTakesLinearTime(t *testing.T) {
	p, _ := readSetting(t, "fours 24 4 4 4 4")
	texts := []string{strings.Repeat(`\boxed{`, 1<<15) + "24" + strings.Repeat("}", 1<<15)}
	for _, piece := range []string{
		"` ", "**", `\text{`, "}", "(left: ", "1,000", "1 ", "=1 (", "- \n", "Step 1", "√", "4^", "$ ", "a ", "answer 1",
		"<answer></answer>", `\boxed{24}`, `\boxed{`, "Answer: 24\n", "```\nAnswer: 24\n", ":\n", "</think>",
	} {
		texts = append(texts, strings.Repeat(piece, 1<<18/len(piece)))
	}
	for _, text := range texts {
		for _, c := range []check.Checker{{}, {Notation: check.Loose, Abstain: "no", Fallback: []check.Place{check.InLine}}} {
			if j := verdictOn(t, c, p, text); j.Verdict == check.Correct {
				t.Errorf("%.20q: got %+v", text, j)
			}
		}
	}
}

func TestOnlyWhatIsSearchedCountsTowardsTheLimit(t *testing.T) {
	p, c := readSetting(t, "countdown 5 2 3; extract")
	padding := strings.Repeat(" ", 1<<20)
	if j := verdictOn(t, c, p, padding+"<answer>2+3</answer>"); j.Reason.Code != "limit" {
		t.Errorf("a long reply got %+v", j)
	}
	if j := verdictOn(t, c, p, padding+"</think><answer>2+3</answer>"); j.Verdict != check.Correct {
		t.Errorf("long reasoning got %+v", j)
	}
}

// Every stage must get past any character, wherever it stands. A stage that does not will hang this test.
func TestEveryCharacterIsGotPast(t *testing.T) {
	p, c := readSetting(t, "fours 25 3 8; loose abstain line")
	for _, block := range [][2]rune{{0, 0x3ff}, {0x2000, 0x27bf}, {0x3000, 0x303f}, {0xfe00, 0xffff}} {
		for r := block[0]; r <= block[1]; r++ {
			for _, form := range []string{"%c", "3%c8", `\%c 3+8`, "3+8=11 %c3"} {
				if text := fmt.Sprintf(form, r); verdictOn(t, c, p, text).Verdict == check.Correct {
					t.Errorf("%q is correct", text)
				}
			}
		}
	}
}
