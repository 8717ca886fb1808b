package numbers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// A plainReferee is Check's twin for expressions that are also Go: it borrows
// Go's parser and works in big.Rat throughout.
type plainReferee struct {
	rules            Rules
	left             []int64
	strange, illegal bool
}

// judgePlainly returns "" for text that is outside the notation the two share.
func judgePlainly(p Puzzle, text string) (verdict Verdict, value string) {
	tree, err := parser.ParseExpr(text)
	if err != nil || len(text) > 120 || strings.Trim(text, "0123456789+-*/() ") != "" || strings.Contains(text, "/*") || strings.Contains(text, "//") {
		return "", ""
	}
	shared := true
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case nil, *ast.ParenExpr:
		case *ast.BasicLit:
			shared = shared && len(node.Value) < 19 && strings.Trim(node.Value, "0123456789") == ""
		case *ast.UnaryExpr:
			shared = shared && node.Op == token.SUB
		case *ast.BinaryExpr:
			shared = shared && strings.Contains("+-*/", node.Op.String())
		default:
			shared = false
		}
		return shared
	})
	if !shared {
		return "", ""
	}
	r := plainReferee{rules: p.Rules, left: slices.Clone(p.Tiles)}
	result := r.work(tree)
	if result != nil {
		value = result.RatString()
	}
	switch {
	case r.strange || p.Rules.UseAll && len(r.left) > 0:
		return WrongTiles, value
	case r.illegal || result == nil:
		return IllegalStep, value
	case value != strconv.FormatInt(p.Target, 10):
		return WrongValue, value
	}
	return Correct, value
}

func (r *plainReferee) work(node ast.Expr) *big.Rat {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return r.work(node.X)
	case *ast.BasicLit:
		n, _ := strconv.ParseInt(node.Value, 10, 64)
		if i := slices.Index(r.left, n); i >= 0 {
			r.left = slices.Delete(r.left, i, i+1)
		} else {
			r.strange = true
		}
		return big.NewRat(n, 1)
	case *ast.UnaryExpr:
		r.illegal = r.illegal || r.rules.Values != Rational
		return r.apply("-", new(big.Rat), r.work(node.X))
	}
	binary := node.(*ast.BinaryExpr)
	return r.apply(binary.Op.String(), r.work(binary.X), r.work(binary.Y))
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

// randomAnswer combines all of tiles, as an expression and as true steps. The
// steps are nil after a division by 0.
func randomAnswer(random *rand.Rand, tiles []int64) (expression string, steps []string, value *big.Rat) {
	if len(tiles) == 1 {
		return strconv.FormatInt(tiles[0], 10), []string{}, big.NewRat(tiles[0], 1)
	}
	cut, op := 1+random.IntN(len(tiles)-1), string("+-*/"[random.IntN(4)])
	left, leftSteps, x := randomAnswer(random, tiles[:cut])
	right, rightSteps, y := randomAnswer(random, tiles[cut:])
	expression = "(" + left + op + right + ")"
	if value = new(plainReferee).apply(op, x, y); value == nil {
		return expression, nil, nil
	}
	step := "(" + x.RatString() + ") " + op + " (" + y.RatString() + ") = " + value.RatString()
	return expression, slices.Concat(leftSteps, rightSteps, []string{step}), value
}

func TestCheckAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 24))
	innerBrackets := regexp.MustCompile(`\(([^()]*)\)`)
	seen := map[Verdict]int{}
	for range 5000 {
		p := Puzzle{Rules: rulesFromBits(uint8(random.Uint32()))}
		size := []int64{4, 9, 1 << 16, 1 << 32, 1<<53 - 1}[random.IntN(5)]
		for range 1 + random.IntN(5) {
			p.Tiles = append(p.Tiles, 1+random.Int64N(size))
		}
		expression, steps, value := randomAnswer(random, p.Tiles)
		if value != nil && value.Num().BitLen() < 53 {
			p.Target = value.Num().Int64()
		}
		if len(steps) > 1 {
			want, wantValue := judgePlainly(p, expression)
			if j, _ := Check(p, strings.Join(steps, "\n")); j.Verdict != want || want == Correct && j.Value != wantValue {
				t.Fatalf("%+v, %q: got %+v, want %s", p, steps, j, want)
			}
		}
		switch random.IntN(6) {
		case 0:
			expression = innerBrackets.ReplaceAllString(expression, "$1")
		case 1:
			expression = strings.Replace(expression, "(", "( -", 1)
		case 2:
			p.Tiles = append(p.Tiles[random.IntN(2):], 3)
		}
		want, wantValue := judgePlainly(p, expression)
		if j, _ := Check(p, expression); j.Verdict != want || j.Value != wantValue {
			t.Fatalf("%+v, %q: got %+v, want %s, %s", p, expression, j, want, wantValue)
		}
		seen[want]++
	}
	if len(seen) != 4 {
		t.Errorf("the cases gave only %v", seen)
	}
}

func TestCheckAcceptsWhatSolveGives(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 52))
	for range 1500 {
		p := Puzzle{Target: random.Int64N(60) - 10, Rules: rulesFromBits(uint8(random.Uint32()))}
		for range 2 + random.IntN(4) {
			p.Tiles = append(p.Tiles, 1+random.Int64N(9))
		}
		solution, err := Solve(t.Context(), p)
		if err != nil {
			continue
		}
		p.Target = solution.Value().Num
		for _, answer := range []string{solution.String(), strings.Join(solution.Steps(), ", ")} {
			if j, _ := Check(p, answer); j.Verdict != Correct && answer != "" {
				t.Fatalf("%+v, %q: got %+v", p, answer, j)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	for i, answer := range []string{
		"8/(3-8/3)", "Answer: 3 × 8 = 24", "24 = 8(3)", "8/3=8/3, 3-(8/3)=1/3; 8/(1/3)=24", "3-8=-5\n-5*8=-40",
		`$\frac{8}{3-\frac{8}{3}}$`, `so \boxed{\left[8\cdot3\right]}`, "<answer>（８＋８）÷３</answer>", "3*8=99999999999999999999,3-3=0",
	} {
		f.Add(answer, uint8(i))
	}
	f.Fuzz(func(t *testing.T, answer string, ruleBits uint8) {
		p := Puzzle{Target: 24, Tiles: []int64{3, 3, 8, 8}, Rules: rulesFromBits(ruleBits)}
		j, err := Check(p, answer)
		if err != nil || j.Reason == "" || !utf8.ValidString(j.Reason) || strings.ContainsAny(j.Reason, "\n\r\x1b") {
			t.Fatalf("got %+v, %v", j, err)
		}
		if j.Verdict == Correct && j.Value != "24" || j.Verdict == WrongValue && (j.Value == "24" || j.Value == "") {
			t.Fatalf("the verdict and the value disagree: %+v", j)
		}
		if want, value := judgePlainly(p, answer); want != "" && (j.Verdict != want || j.Value != value) {
			t.Fatalf("got %+v, want %s, %q", j, want, value)
		}
		if _, err := CheckReply(p, answer); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(answer, "answer>") && !strings.Contains(answer, `\boxed`) {
			if tagged, _ := CheckReply(p, "so <answer>"+answer+"</answer>"); tagged != j {
				t.Fatalf("got %+v alone, but %+v in a tag", j, tagged)
			}
		}
	})
}

// FuzzChecker looks for a panic, or for steps that contradict their verdict, under every option.
func FuzzChecker(f *testing.F) {
	for i, answer := range []string{
		"Steps:\n1. **8/3=8/3** (left: 3 8)\n2. 3-8/3=1/3 then 8/1/3", "8-3=5x8=40, -3=37", "so \\boxed{\\text{8*3}} is 1,000!",
		"√(8+8)!+3-3", "38/.3~-8²", "<answer>```\n- 3*8=24\n- 8-3\n```", "3!=6 (8-6)^3=8",
	} {
		f.Add(answer, uint8(i), uint8(37*i))
	}
	f.Fuzz(checkIsConsistent)
}

// Random bytes are seldom readable, so this strings together numbers and what may stand between them.
func TestCheckerOnRandomAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 3))
	numbers := strings.Fields("3 3 8 8 24 1 5 9 6 11 0 -5 -3 8/3 1/3 (1/3) (8-3) -(3+3) 38 .3 .3~ 3! √9 3² 1/0 1,000 99999999999999999999")
	between := []string{"+", "-", "*", "/", " ÷ ", "^", "=", "=", " = ", ", ", "\n", " ", ", x", "\n- ", "**", " then ", "=24, "}
	for range 10_000 {
		answer := numbers[random.IntN(4)]
		for range random.IntN(7) {
			answer += between[random.IntN(1+random.IntN(len(between)))] + numbers[random.IntN(1+random.IntN(len(numbers)))]
		}
		checkIsConsistent(t, answer, uint8(random.Uint32()), uint8(random.Uint32()))
	}
}

func checkIsConsistent(t *testing.T, answer string, ruleBits, optionBits uint8) {
	p := Puzzle{Target: 24, Tiles: []int64{3, 8, 3}, Rules: rulesFromBits(ruleBits)}
	c := Checker{Notation: Notation(optionBits % 3), Abstain: "no"}
	if optionBits&4 != 0 {
		c.Fallback = []Place{InOpenTag, InLine}
	}
	p.Rules.InOrder, p.Rules.With = optionBits&8 != 0, []Extras{0, 0, AllExtras, Power | Recurring}[optionBits>>4&3]
	if optionBits&64 != 0 && p.Rules.Values == Rational {
		p = NewPuzzle(Fraction{24, 1}, []Fraction{{-1, 1}, {8, 3}, {3, 1}}, p.Rules)
	}
	j, steps, err := c.CheckSteps(t.Context(), p, answer)
	if err != nil || j.Code == "" || !utf8.ValidString(j.Reason) || strings.ContainsAny(j.Reason, "\n\r\x1b") {
		t.Fatalf("%q: got %+v, %v", answer, j, err)
	}
	if problem := disagreement(j, steps); problem != "" {
		t.Fatalf("%+v, %+v, %q: %s: %+v, %+v", p, c, answer, problem, j, steps)
	}
}

func BenchmarkCheck(b *testing.B) {
	p := countdownPuzzle(952, 100, 75, 50, 25, 6, 3)
	for b.Loop() {
		Check(p, "75 * 6 / 50 * (100 + 3) + 25")
	}
}
