package numbers

import (
	"errors"
	"strings"
	"testing"

	"github.com/reckon/reckon"
)

func rationalPuzzle(target int64, tiles ...int64) Puzzle {
	return Puzzle{Target: target, Tiles: tiles, Rules: Rules{UseAll: true, Values: Rational}}
}

func countdownPuzzle(target int64, tiles ...int64) Puzzle {
	return Puzzle{Target: target, Tiles: tiles}
}

func TestCheckAcceptsEveryNotation(t *testing.T) {
	for _, answer := range []string{
		"(1+2+3)*4", "1 x 2 X 3 · 4", "1⋅2×3*4 = 24", " answer : 4(1+2+3)", "24 = [1+3]{2+4}", "(1+2+3)4",
		"Answer：（１＋２＋３）＊４＝２４", "4 ÷ (1 : 2 / 3)", "4 × (3 − (−1 – 2))", "1*2*3*4 = 25", "25 = 1*2*3*4 = 26",
		`$\left(1+2+3\right)\,\times 4$`, `\[\dfrac{4 \cdot 3}{1 \div 2}\]`, `\frac{4}{1}(2 \times 3)`, `\{1+2+3\}4`, `\Biggl[\biggl(1+2\biggr)+3\Biggr]4`,
		"(1 + 2\n+ 3) *\n4\n= 24", "1 * 2\n* 3 * 4", "---1 * -2 * 3 * 04", "24 = 2*3*4/1",
		"1+2=3, 3+3=6; 6*4=24", "1*2=2\r\n\r\n3*4=12\n2*12=24\n", "6 = 1+2+3, 24 = 6*4", `1+3=4 \\ 2+4=6 \\ 4*6=24`,
		"1/2=1/2, 3*4=12, 12/(1/2)=24", `1/2=\frac{2}{4}, 3/(2/4)=6, 6*4=24`,
		"-1-2=-3\n-3-3=-6\n(-6)*-4=24", "2/1=2, 3*4*2=48/2",
		"(1+2+3)*4 = 24.", "$1*2*3*4.$\n", "1+2=3. 3+3=6. 6*4=24.", "1+2=3，3+3=6；6×4=24。", "\ufeff1∗2•3✖\ufe0f4\u200b", `1 \* 2 \ast 3 * 4`,
		"(1+2+3)*4 = 6*4 = 24", "(1+2+3)*4\n= (3+3)*4\n= 6*4", "24 = (1+2+3)*4 = 48/2 = 25", "1+2+3 = 3+3 = 6, 24 = 6*4 = 12*2",
	} {
		if j, err := Check(rationalPuzzle(24, 1, 2, 3, 4), answer); j.Verdict != Correct || j.Value != "24" || err != nil {
			t.Errorf("%q: got %+v, %v", answer, j, err)
		}
	}
}

func TestCheckExplains(t *testing.T) {
	small, eights := rationalPuzzle(24, 1, 2, 3, 4), rationalPuzzle(24, 3, 3, 8, 8)
	const huge = 1<<53 - 1
	for _, c := range []struct {
		puzzle        Puzzle
		answer        string
		verdict       Verdict
		value, reason string
	}{
		{small, " ", Unreadable, "", "there is no expression"},
		{small, "4**2", Unreadable, "", "** is not an operator"},
		{small, "4//2", Unreadable, "", "// is not an operator"},
		{small, "4^2", Unreadable, "", "powers"},
		{small, "4²", Unreadable, "", "powers"},
		{small, "4%2", Unreadable, "", `"%" is not a number`},
		{small, "1*2*3*4.0", Unreadable, "", "decimal point"},
		{small, "4 plus 2", Unreadable, "", `"plus" is not a number`},
		{small, `\sqrt{4}`, Unreadable, "", `\sqrt is not an operator`},
		{small, "4\xff", Unreadable, "", `"\xff" is not a number`},
		{small, "1 2", Unreadable, "", `an operator is missing before "2"`},
		{small, `2\frac{1}{3}`, Unreadable, "", "an operator is missing"},
		{small, `\frac12`, Unreadable, "", "two parts in braces"},
		{small, "1+", Unreadable, "", "a number is missing at the end"},
		{small, "+1", Unreadable, "", `a number is missing before "+"`},
		{small, "(1+2", Unreadable, "", "never closed"},
		{small, "1+2)", Unreadable, "", "never opened"},
		{small, "(1+2]", Unreadable, "", "does not match"},
		{small, "(1+3)\n(2+4)", Unreadable, "", "one expression"},
		{small, "4.*2", Unreadable, "", `"." is not`},
		{small, "1*2*3*4...", Unreadable, "", `"." is not`},
		{small, "4. + 2", Unreadable, "", "a number is missing"},
		{small, "1+2 = 6/2*1, 3*3=9", Unreadable, "", "one result"},
		{small, "4 = 1+2 = 3, 3*3=9", Unreadable, "", "one result"},
		{small, "1*2*3*4 = 1000000000000000024-1000000000000000000", Unreadable, "", "more than 18 digits"},

		{small, "24", WrongTiles, "24", "24 is not one of the tiles"},
		{small, "6*4 = (1+2+3)*4 = 24", WrongTiles, "24", "6 is not one of the tiles"},
		{small, "12*2", WrongTiles, "24", "12 is not one of the tiles"},
		{small, "4*(4+2)", WrongTiles, "24", "there is only one 4"},
		{eights, "8+8+8", WrongTiles, "24", "8 can be used only twice"},
		{countdownPuzzle(4, 1, 1, 1), "1+1+1+1", WrongTiles, "4", "1 can be used only 3 times"},
		{small, "2*3*4", WrongTiles, "24", "1 is left over"},
		{small, "4/(3-3)", WrongTiles, "", "there is only one 3"},
		{small, "1+2=3, 3*4=12", WrongTiles, "12", "3 is left over"},
		{small, "6*4=24, 1+2+3=6", WrongTiles, "6", "6 is not a tile or the result of an earlier step"},
		{eights, "8/3=8/3, (8/3)*(8/3)*(8/3)=24", WrongTiles, "512/27", "8 can be used only twice"},

		{countdownPuzzle(24, 3, 3, 8, 8), "8/(3-8/3)", IllegalStep, "24", "8 ÷ 3 is not a whole number"},
		{countdownPuzzle(8, 3, 5, 10), "3-5+10", IllegalStep, "8", "3 − 5 is less than 0"},
		{countdownPuzzle(8, 3, 3, 8), "3-3+8", IllegalStep, "8", "3 − 3 is 0"},
		{countdownPuzzle(8, 3, 5), "--5+3", IllegalStep, "8", "no negative numbers"},
		{eights, "8*8/(3-3)", IllegalStep, "", "64 ÷ 0 is a division by 0"},
		{Puzzle{Target: 15, Tiles: []int64{3, 5}, Rules: Rules{Ops: "+-"}}, "3(5)", IllegalStep, "15", "this game has no ×"},
		{Puzzle{Target: 2, Tiles: []int64{3, 5}, Rules: Rules{Values: Rational, Ops: "+"}}, "5+-3", IllegalStep, "2", "this game has no −"},
		{small, "(1+2+3)*4 = 5*4 = 24", IllegalStep, "24", "6 × 4 is 24, which is not 5 × 4"},
		{small, "1*2*3*4 = 24/0+1 = 24", IllegalStep, "24", "the working after it has no value"},
		{countdownPuzzle(602, 100, 6, 2), "100*6 = 600+2 = 602", IllegalStep, "600", "100 × 6 is 600, which is not 600 + 2"},
		{small, "1+2+3=7, 7*4=28", IllegalStep, "28", "3 + 3 is 6, not 7"},
		{small, "1+2=3, 3*3*4=24", IllegalStep, "36", "9 × 4 is 36, not 24"},
		{small, "1+2=1/0, 3*4*(1/0)=24", IllegalStep, "", "1 + 2 is 3, not 1/0"},

		{rationalPuzzle(24, 1, 2, 7, 7), "7*7/2*1 = 24", WrongValue, "49/2", "it makes 49/2, not 24"},
		{rationalPuzzle(huge, huge, 1, huge), "9007199254740991+1/9007199254740991", WrongValue, "81129638414606663681390495662082/9007199254740991", "not 9007199254740991"},

		{Puzzle{Target: 8, Tiles: []int64{3, 3, 8}, Rules: Rules{Values: Natural}}, "3-3+8", Correct, "8", "it makes 8"},
		{countdownPuzzle(24, 48, 2), "24 = 48/2", Correct, "24", ""},
		{countdownPuzzle(24, 48, 2), "48/2 = 24/1 = 24", Correct, "24", ""},
		{eights, "8/(3-8/3) = 8/(1/3) = 24", Correct, "24", ""},
		{countdownPuzzle(6, 1, 2, 3, 4), "1+4=5, 2*3=6", Correct, "6", ""},
		{rationalPuzzle(-2, 3, 5), "3-5 = -2", Correct, "-2", ""},
		{eights, "8 / 3 = 8/3, 3 - (8/3) = 1/3, 8 / (1/3) = 24", Correct, "24", ""},
		{rationalPuzzle(2, 2, 6, 6), "2/6 = 1/3, 6 * 1/3 = 2", Correct, "2", ""},
		{rationalPuzzle(1, 2, 6, 1, 3), "2/6=1/3, 1/3=1/3, (1/3)/(1/3)=1", Correct, "1", ""},
		{rationalPuzzle(1, 1, 3, 2, 6), "1/3=1/3, (2/6)/(1/3)=1", Correct, "1", ""},
		{rationalPuzzle(huge, huge, huge, huge), "9007199254740991*9007199254740991=81129638414606663681390495662081," +
			"81129638414606663681390495662081/9007199254740991=9007199254740991", Correct, "9007199254740991", ""},
	} {
		j, err := Check(c.puzzle, c.answer)
		if err != nil || j.Verdict != c.verdict || j.Value != c.value || !strings.Contains(j.Reason, c.reason) {
			t.Errorf("%q: got %+v, %v; want %s, %q, %q", c.answer, j, err, c.verdict, c.value, c.reason)
		}
	}
}

func TestCheckLimits(t *testing.T) {
	const megabyte = 1 << 20
	ones := make([]int64, 65)
	for i := range ones {
		ones[i] = 1
	}
	nested := func(levels int) string { return strings.Repeat("(", levels) + "1" + strings.Repeat(")", levels) }
	product := func(tiles int) string { return "1" + strings.Repeat("*1", tiles-1) }
	digits := strings.Repeat("7", megabyte/2-20)
	for i, c := range []struct {
		tiles  int
		answer string
		want   Verdict
	}{
		{1, nested(200), Correct},
		{1, nested(201), Unreadable},
		{64, product(64) + "=1", Correct},
		{64, product(65), Unreadable},
		{65, "1", Unreadable},
		{64, strings.Repeat("1*1=1\n", 63), Correct},
		{64, strings.Repeat("1*1=1\n", 64), Unreadable},
		{1, strings.Repeat("1=1,", megabyte/4), Unreadable},
		{1, strings.Repeat(" ", megabyte-1) + "1", Correct},
		{1, strings.Repeat(" ", megabyte) + "1", Unreadable},
		{1, strings.Repeat("0", megabyte-1) + "1", Correct},
		{1, strings.Repeat("-", megabyte-1) + "1", IllegalStep},
		{1, strings.Repeat(`\frac{`, megabyte/6), Unreadable},
		{1, digits + "*" + digits, WrongTiles},
		{1, "1=" + digits, Correct},
		{2, "1*1" + strings.Repeat("=1*1", 64) + "=1", Correct},
		{2, "1*1" + strings.Repeat("=1*1", 65) + "=1", Unreadable},
		{3, "1+1=" + digits + "," + digits + "*1=1", IllegalStep},
	} {
		j, err := Check(countdownPuzzle(1, ones[:c.tiles]...), c.answer)
		if j.Verdict != c.want || len(j.Reason) > 200 || err != nil {
			t.Errorf("case %d: got %s, %.300q, %v; want %s", i, j.Verdict, j.Reason, err, c.want)
		}
	}
}

func TestCheckReply(t *testing.T) {
	for reply, want := range map[string]Verdict{
		"<answer>2</answer> no: <answer>\n2 + 3\n</answer>":         Correct,
		`<answer>2</answer> \boxed{2+3} <answer>3`:                  Correct,
		`\boxed{2} <answer>2+3</answer> \boxed{3`:                   Correct,
		`<answer>so \boxed{2+3}</answer>`:                           Correct,
		"2+3":                                                       Unreadable,
		"<answer>2+3":                                               Unreadable,
		strings.Repeat(`\boxed{`, 140_000) + "<answer>2+3</answer>": Correct,
		strings.Repeat(" ", 1<<20) + "<answer>2+3</answer>":         Unreadable,
	} {
		if j, err := CheckReply(countdownPuzzle(5, 2, 3), reply); j.Verdict != want || err != nil {
			t.Errorf("%.80q: got %+v, %v; want %s", reply, j, err, want)
		}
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
