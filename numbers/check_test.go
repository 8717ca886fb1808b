package numbers

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"testing"

	"github.com/reckon/reckon"
)

func countdownPuzzle(target int64, tiles ...int64) Puzzle {
	return Puzzle{Target: target, Tiles: tiles}
}

func TestCheckerPassesOnItsOptions(t *testing.T) {
	const reply = "<think><answer>2+3</answer></think> So 2*3"
	for _, c := range []struct {
		checker Checker
		want    Verdict
	}{
		{Checker{Extract: true}, Unreadable},
		{Checker{Whole: true}, Correct},
		{Checker{After: "<think>"}, Correct},
		{Checker{Fallback: []Place{InLine}}, WrongValue},
		{Checker{Abstain: "so 2*3"}, WrongValue},
	} {
		if j, err := c.checker.Check(t.Context(), countdownPuzzle(5, 2, 3), reply); j.Verdict != c.want || err != nil {
			t.Errorf("%+v: got %+v, %v; want %s", c.checker, j, err, c.want)
		}
	}
	if j, err := CheckReply(countdownPuzzle(5, 2, 3), reply); j.Verdict != Unreadable || err != nil {
		t.Errorf("an answer in the reasoning got %+v, %v", j, err)
	}
}

func TestPoints(t *testing.T) {
	countdown, _ := GameNamed("countdown")
	puzzle := Puzzle{Target: 100, Tiles: []int64{100, 1, 2, 5, 6, 10, 11}, Rules: Rules{Values: Rational}}
	for answer, want := range map[string]int{
		"100": 10, "100+1": 7, "100-5": 7, "100+6": 5, "100-10": 5, "100+11": 0, "100+1/2": 0, "99": 0, "": 0,
	} {
		j, _ := Check(puzzle, answer)
		if got, scored := countdown.Points(j); got != want || !scored {
			t.Errorf("%q: got %d, %t; want %d", answer, got, scored, want)
		}
	}
	krypto, _ := GameNamed("krypto")
	if _, scored := krypto.Points(Judgement{Code: "makes_target", Score: 10}); scored {
		t.Error("Krypto keeps score")
	}
}

func TestCheckBlamesABadPuzzle(t *testing.T) {
	_, err := Check(countdownPuzzle(1, 0, 1), "1")
	if input, ok := errors.AsType[*reckon.InputError](err); !ok || input.Field != "tiles" {
		t.Errorf("got %v, want an InputError about the tiles", err)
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

func BenchmarkCheck(b *testing.B) {
	p := countdownPuzzle(952, 100, 75, 50, 25, 6, 3)
	for b.Loop() {
		Check(p, "75 * 6 / 50 * (100 + 3) + 25")
	}
}
