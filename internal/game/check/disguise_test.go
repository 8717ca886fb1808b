package check_test

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/game/solve"
)

// disguises are ways to dress up an answer, at %s. None adds or changes a calculation, except that
// some put a right answer, at SOLUTION, where it must not count.
var disguises = []string{
	"**%s**", "***%s***", "__%s__", "`%s`", "||%s||", "```\n%s\n```", "```text\n%s\n```", "$%s$", `\[%s\]`, `\text{%s}`, `\boxed{%s}`,
	"<answer>%s</answer>", "<answer>%s", "<think>hm</think>%s", "Answer: %s", "Steps:\n%s", "Step 1: %s", "=%s", "%s=", "%s.", "%s!", "%s then",
	"%s = 24", "24 = %s", `%s = \boxed{24}`, "%s (left: 24)", "%s\nAnswer: 24", "%s, 24", "%s 24", "%s\n24", `%s \boxed{24}`, `\boxed{24} %s`,
	"%s <answer></answer>", "<answer>24</answer>%s", "So it is %s, which is 24", "%s\nThat makes 24 ✓", "答案：%s", "~~%s~~", "(%s)", "%s\n\n", "> %s",
	"%s = 24.0", "%s ≈ 24", "%s == 24 ✓", "Final answer:\n%s", "Answer 2: %s\nFinal answer: 24", `"""%s"""`,
	"<think>SOLUTION</think>%s", "%s<think>SOLUTION", "User: like SOLUTION\nAssistant: %s", "SOLUTION<|im_start|>assistant\n%s",
}

func TestNoDisguiseMakesAWrongAnswerCorrect(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 24))
	rounds, read := 20_000, 0
	if testing.Short() {
		rounds /= 10
	}
	for range rounds {
		var used []int64
		for range 4 {
			used = append(used, 1+random.Int64N(9))
		}
		p, _ := readSetting(t, "24 24")
		p.Tiles = game.Wholes(used)
		// The answer makes 24 with the wrong tiles, or misses with the right ones, and may lie about that.
		answer, steps, value := randomAnswer(random, used)
		if value == nil {
			continue
		} else if value.Cmp(big.NewRat(24, 1)) == 0 {
			p.Tiles = game.Wholes([][]int64{used[1:], append(used, 5), append(used[1:], used[0]+10)}[random.IntN(3)])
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
		if strings.Contains(answer, "SOLUTION") {
			if best, err := solve.Best(t.Context(), p); err == nil {
				answer = strings.ReplaceAll(answer, "SOLUTION", "<answer>"+best.String()+"</answer>\nAnswer: "+best.String())
			}
		}
		c := check.Checker{Notation: check.Notation(random.IntN(3)), Extract: random.IntN(4) == 0}
		if random.IntN(2) == 0 {
			c.Fallback = []check.Place{check.InOpenTag, check.InLine}
		}
		if j := verdictOn(t, c, p, answer); j.Verdict == check.Correct {
			t.Fatalf("%v, %+v, %q: got %+v", p.Tiles, c, answer, j)
		} else if j.Verdict != check.Unreadable {
			read++
		}
	}
	if read < rounds/3 {
		t.Errorf("only %d of %d disguises were read at all", read, rounds)
	}
}
