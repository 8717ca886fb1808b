package check_test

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

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/game/expr"
)

// A twinReferee is the checker's twin for expressions that are also Go: it borrows
// Go's parser and works in big.Rat throughout.
type twinReferee struct {
	rules            expr.Rules
	left             []expr.Value
	strange, illegal bool
}

// judgePlainly returns "" for text that is outside the notation the two share.
func judgePlainly(p game.Puzzle, text string) (verdict check.Verdict, value string) {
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
	r := twinReferee{rules: p.Rules, left: slices.Clone(p.Tiles)}
	result := r.work(tree)
	if result != nil {
		value = result.RatString()
	}
	switch {
	case r.strange:
		return check.WrongTiles, value
	case r.illegal || result == nil:
		return check.IllegalStep, value
	case p.Rules.UseAll && len(r.left) > 0:
		return check.WrongTiles, value
	case value != p.Target.String():
		return check.WrongValue, value
	}
	return check.Correct, value
}

func (r *twinReferee) work(node ast.Expr) *big.Rat {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return r.work(node.X)
	case *ast.BasicLit:
		n, _ := strconv.ParseInt(node.Value, 10, 64)
		if i := slices.Index(r.left, expr.Whole(n)); i >= 0 {
			r.left = slices.Delete(r.left, i, i+1)
		} else {
			r.strange = true
		}
		return big.NewRat(n, 1)
	case *ast.UnaryExpr:
		r.illegal = r.illegal || !r.rules.Negate
		return r.apply("-", new(big.Rat), r.work(node.X))
	}
	binary := node.(*ast.BinaryExpr)
	return r.apply(binary.Op.String(), r.work(binary.X), r.work(binary.Y))
}

func (r *twinReferee) apply(op string, x, y *big.Rat) *big.Rat {
	if x == nil || y == nil || op == "/" && y.Sign() == 0 {
		return nil
	}
	z := new(big.Rat)
	map[string]func(x, y *big.Rat) *big.Rat{"+": z.Add, "-": z.Sub, "*": z.Mul, "/": z.Quo}[op](x, y)
	natural := z.IsInt() && z.Sign() >= 0
	allowed := [...]bool{expr.Positive: natural && z.Sign() > 0, expr.Natural: natural, expr.Rational: true}[r.rules.Domain]
	r.illegal = r.illegal || !allowed || !strings.Contains(game.SignsOf(r.rules.Ops), op)
	return z
}

// rulesOf picks rules without extras or order.
func rulesOf(bits uint8) expr.Rules {
	rules := expr.Rules{UseAll: bits&1 == 1, Domain: min(expr.Domain(bits>>1&3), expr.Rational), Ops: expr.AllOps}
	if bits>>4 < 8 {
		rules.Ops &^= 1 << (bits >> 4 & 3)
	}
	rules.Negate = game.CanNegate(rules) && bits&8 == 0
	return rules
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
	if value = new(twinReferee).apply(op, x, y); value == nil {
		return expression, nil, nil
	}
	step := "(" + x.RatString() + ") " + op + " (" + y.RatString() + ") = " + value.RatString()
	return expression, slices.Concat(leftSteps, rightSteps, []string{step}), value
}

func TestCheckAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 24))
	innerBrackets := regexp.MustCompile(`\(([^()]*)\)`)
	seen := map[check.Verdict]int{}
	for range 5000 {
		size := []int64{4, 9, 1 << 16, 1 << 32, 1<<53 - 1}[random.IntN(5)]
		var tiles []int64
		for range 1 + random.IntN(5) {
			tiles = append(tiles, 1+random.Int64N(size))
		}
		p := game.Puzzle{Target: expr.Whole(0), Tiles: game.Wholes(tiles), Rules: rulesOf(uint8(random.Uint32()))}
		expression, steps, value := randomAnswer(random, tiles)
		if value != nil && value.Num().BitLen() < 53 {
			p.Target = expr.Whole(value.Num().Int64())
		}
		if len(steps) > 1 {
			want, wantValue := judgePlainly(p, expression)
			if j := verdictOn(t, check.Checker{}, p, strings.Join(steps, "\n")); j.Verdict != want || want == check.Correct && j.Value != wantValue {
				t.Fatalf("%+v, %q: got %+v, want %s", p, steps, j, want)
			}
		}
		switch random.IntN(6) {
		case 0:
			expression = innerBrackets.ReplaceAllString(expression, "$1")
		case 1:
			expression = strings.Replace(expression, "(", "( -", 1)
		case 2:
			p.Tiles = append(p.Tiles[random.IntN(2):], expr.Whole(3))
		}
		want, wantValue := judgePlainly(p, expression)
		if j := verdictOn(t, check.Checker{}, p, expression); j.Verdict != want || j.Value != wantValue {
			t.Fatalf("%+v, %q: got %+v, want %s, %s", p, expression, j, want, wantValue)
		}
		seen[want]++
	}
	if len(seen) != 4 {
		t.Errorf("the cases gave only %v", seen)
	}
}

// FuzzCheck looks for a panic, a verdict that the twin does not give, or steps that contradict their verdict.
func FuzzCheck(f *testing.F) {
	for i, answer := range []string{
		"8/(3-8/3)", "Answer: 3 × 8 = 24", "3-8=-5\n-5*8=-40", `$\frac{8}{3-\frac{8}{3}}$`, "<answer>（８＋８）÷３</answer>", "3\xff",
		"Steps:\n1. **8/3=2.67** (left: 3 8)\n2. 3-2.67=1/3 then 8/1/3", "8-3=5x8=40, -3=37", "so \\boxed{\\text{8*3}} is 1,000!",
		"√(8+8)!+3-3", "38/.3~-8²", "<answer>```\n- 3*8=24\n- 8-3\n```", "3!=6 (8-6)^3=8", "3*8=99999999999999999999,3-3=0",
	} {
		f.Add(answer, uint8(29*i), uint8(37*i))
	}
	f.Fuzz(checkIsConsistent)
}

// Random bytes are seldom readable, so this strings together numbers and what may stand between them.
func TestRandomAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 3))
	numbers := strings.Fields("3 3 8 8 24 1 5 9 6 11 0 -5 -3 8/3 1/3 (1/3) (8-3) -(3+3) 38 .3 .3~ 3! √9 3² 2.67 2.7 0.33 24.0 -2.67 1/0 1,000 99999999999999999999")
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
	p := game.Puzzle{Target: expr.Whole(24), Tiles: game.Wholes([]int64{3, 8, 3}), Rules: rulesOf(ruleBits)}
	if want, value := judgePlainly(p, answer); want != "" {
		if j := verdictOn(t, check.Checker{}, p, answer); j.Verdict != want || j.Value != value {
			t.Fatalf("%+v, %q: got %+v, want %s, %q", p, answer, j, want, value)
		}
	}
	c := check.Checker{Notation: check.Notation(optionBits % 3), Abstain: "no"}
	if optionBits&4 != 0 {
		c.Fallback = []check.Place{check.InOpenTag, check.InLine}
	}
	p.Rules.InOrder = optionBits&8 != 0
	p.Rules.With = []expr.Extras{0, 0, expr.AllExtras, expr.Power | expr.Recurring}[optionBits>>4&3]
	if optionBits&64 != 0 && p.Rules.Domain == expr.Rational {
		p.Tiles = []expr.Value{expr.Whole(-1), {Num: 8, Den: 3}, expr.Whole(3)}
	}
	j, steps, err := c.CheckSteps(t.Context(), &p, answer)
	reason := j.Reason.Text.String()
	if err != nil || !j.Reason.Found() || !utf8.ValidString(reason) || strings.ContainsAny(reason, "\n\r\x1b") {
		t.Fatalf("%q: got %+v, %v", answer, j, err)
	}
	if j.Value != "" && (j.Verdict == check.Correct && j.Value != "24" || j.Verdict == check.WrongValue && j.Value == "24") {
		t.Fatalf("%q: the verdict and the value disagree: %+v", answer, j)
	}
	if problem := contradiction(j, steps); problem != "" {
		t.Fatalf("%+v, %+v, %q: %s: %+v, %+v", p, c, answer, problem, j, steps)
	}
}
