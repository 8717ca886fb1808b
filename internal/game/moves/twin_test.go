package moves_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/moves"
	"github.com/reckon/reckon/internal/naive"
)

// A table is one puzzle, as this package and its twin each know it.
type table struct {
	*testing.T
	moves.Goal
	puzzle game.Puzzle
	twin   naive.Game
}

// deal draws any rules, and a hand that is small enough for the twin. Its tiles are often equal.
func deal(t *testing.T, random *rand.Rand) table {
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	rules := expr.Rules{UseAll: oneIn(2), InOrder: oneIn(2), Domain: expr.Domain(min(random.IntN(4), 2)), Ops: expr.AllOps}
	if oneIn(3) {
		rules.Ops = expr.Ops(1 + random.IntN(int(expr.AllOps)))
	}
	rules.Negate = game.CanNegate(rules) && !oneIn(3)
	size := 3 + random.IntN(2)
	switch random.IntN(4) {
	case 0:
		rules.With, size = expr.Extras(random.IntN(int(expr.AllExtras)+1)), 2
	case 1:
		rules.With, size = 1<<random.IntN(6), 3
		rules.With |= 1 << random.IntN(6)
	}
	tb := table{T: t, puzzle: game.Puzzle{Rules: rules}, twin: naive.Game{
		UseAll: rules.UseAll, Values: game.DomainNames[rules.Domain], Ops: game.SignsOf(rules.Ops),
		With: rules.With.String(), InOrder: rules.InOrder, Negate: rules.Negate,
	}}
	for len(tb.puzzle.Tiles) < size {
		tile := expr.Whole([]int64{0, 1, 1, 2, 2, 3, 4, 4, 9, 12}[random.IntN(10)])
		if oneIn(6) {
			tile = expr.Reduced(random.Int64N(9)-4, 1+random.Int64N(3))
		}
		if rules.Domain.Holds(tile) {
			tb.puzzle.Tiles, tb.twin.Fractions = append(tb.puzzle.Tiles, tile), append(tb.twin.Fractions, big.NewRat(tile.Num, tile.Den))
		}
	}
	// Most targets are the end of some game, so that they can be made.
	tb.puzzle.Target = expr.Whole(random.Int64N(20))
	for held := tb.twin.Start(); len(held) > 1 && !oneIn(8); {
		options := tb.twin.Moves(held)
		if len(options) == 0 {
			break
		}
		move := options[random.IntN(len(options))]
		held = move.After
		tb.puzzle.Target, _ = expr.FromRat(move.Value)
	}
	tb.Goal = moves.Goal{Target: tb.puzzle.Target, Rules: rules}
	return tb
}

func (tb table) failf(format string, args ...any) {
	tb.Helper()
	tb.Fatalf("%+v: %s", tb.puzzle, fmt.Sprintf(format, args...))
}

func (tb table) reaches(held []naive.Held) bool {
	return tb.twin.Reaches(held, big.NewRat(tb.Target.Num, tb.Target.Den), map[string]bool{})
}

// positionOf writes what the twin holds as a position. Where the order is free, it is sorted.
func (tb table) positionOf(held []naive.Held) moves.Position {
	held = slices.SortedFunc(slices.Values(held), func(a, b naive.Held) int { return int(a.Tiles) - int(b.Tiles) })
	p := make(moves.Position, len(held))
	for i, h := range held {
		p[i].Value, _ = expr.FromRat(h.Value)
		p[i].Result = h.Result
		for _, earlier := range held[:i] {
			if tb.Rules.InOrder && !earlier.Before(h) {
				p[i].Passed++
			}
		}
	}
	return p
}

// describe writes a position without the forms of its numbers, and without its order if that is free.
func (tb table) describe(p moves.Position, withResults bool) string {
	var words []string
	for _, n := range p {
		words = append(words, fmt.Sprint(n.Value, n.Result && withResults, n.Passed))
	}
	if !tb.Rules.InOrder {
		slices.Sort(words)
	}
	return strings.Join(words, ", ")
}

// name tells a move from all that differ in more than the order of a sum or product whose order is free.
func (tb table) name(op byte, operands ...string) string {
	if !tb.Rules.InOrder && (op == '+' || op == '*') {
		slices.Sort(operands)
	}
	return fmt.Sprint(string(op), operands)
}

func (tb table) nameOf(m *moves.Move, from moves.Position) string {
	if m.Op == expr.Joined {
		return tb.name(0, m.Makes.String())
	}
	var operands []string
	for _, place := range m.Takes {
		operands = append(operands, from[place].Value.String())
	}
	return tb.name("+-*/^r!n"[m.Op], operands...)
}

func (tb table) nameOfTwin(m naive.Move) string {
	switch {
	case m.Op == 0:
		return tb.name(0, m.Written)
	case m.Right == nil:
		return tb.name(m.Op, m.Left.String())
	}
	return tb.name(m.Op, m.Left.String(), m.Right.String())
}

// compare lists the moves from a position, and returns them with what the twin holds after each.
func (tb table) compare(p moves.Position, held []naive.Held) (list []moves.Move, afters [][]naive.Held) {
	list, solvable, err := tb.List(tb.Context(), p)
	if err != nil || solvable != tb.reaches(held) {
		tb.failf("%v: solvable is %v, with the error %v", p, solvable, err)
	}
	twins, seen, othersSolvable := tb.twin.Moves(held), map[string]bool{}, false
	for i, m := range list {
		k := slices.IndexFunc(twins, func(twin naive.Move) bool {
			return tb.nameOfTwin(twin) == tb.nameOf(&m, p) && tb.describe(tb.positionOf(twin.After), true) == tb.describe(m.After(), true)
		})
		key := tb.nameOf(&m, p) + tb.describe(m.After(), tb.Rules.InOrder && tb.Rules.With&moves.Spelling != 0)
		switch {
		case k < 0:
			tb.failf("%v: %s to %v is not legal", p, m.Step(), m.After())
		case seen[key]:
			tb.failf("%v: %s is listed twice", p, m.Step())
		case m.Solvable() != (solvable && tb.reaches(twins[k].After)):
			tb.failf("%v: %s has solvable %v", p, m.Step(), m.Solvable())
		case m.Solvable() && i > 0 && !list[i-1].Solvable():
			tb.failf("%v: %s comes after a dead end", p, m.Step())
		}
		seen[key], afters = true, append(afters, twins[k].After)
		othersSolvable = othersSolvable || m.Solvable() && m.Op != expr.Neg
	}
	negationsWanted := solvable && !othersSolvable && !tb.Made(p)
	for _, twin := range twins {
		i := slices.IndexFunc(list, func(m moves.Move) bool {
			return tb.nameOfTwin(twin) == tb.nameOf(&m, p) && tb.describe(tb.positionOf(twin.After), false) == tb.describe(m.After(), false)
		})
		if wanted := twin.Op != 'n' || negationsWanted; i >= 0 != wanted {
			tb.failf("%v: %v is at %d in the list", p, twin.Tree, i)
		}
		if i >= 0 && solvable && !list[i].Solvable() && tb.reaches(twin.After) {
			tb.failf("%v: %v keeps the target in reach if it takes another of two equal numbers", p, twin.Tree)
		}
	}
	return list, afters
}

// reread takes a position through its text.
func (tb table) reread(p moves.Position) moves.Position {
	read, err := moves.Parse(p.String(), tb.Rules)
	if err != nil || !slices.Equal(read, p) {
		tb.failf("%v is read as %v, %v", p, read, err)
	}
	return read
}

func TestMovesAgreeWithTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 6))
	for range 300 {
		tb := deal(t, random)
		p, held := moves.Start(tb.puzzle.Tiles), tb.twin.Start()
		for range 4 {
			list, afters := tb.compare(p, held)
			if len(list) == 0 {
				break
			}
			i := random.IntN(1 + random.IntN(len(list)))
			p, held = tb.reread(list[i].After()), afters[i]
		}
	}
}

// A game of solvable moves ends at the target once it follows the first of each list. The checker finds it
// correct, as a whole and one step at a time.
func TestFirstMovesReachTheTarget(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 16))
	won := 0
	for range 3000 {
		tb := deal(t, random)
		p := moves.Start(tb.puzzle.Tiles)
		var steps []string
		for freely := random.IntN(3); !tb.Made(p); freely-- {
			list, solvable, err := tb.List(t.Context(), p)
			if !solvable && err == nil && steps == nil {
				break
			} else if !solvable || len(list) == 0 || len(steps) > 20 {
				tb.failf("after %q there is no way on from %v: %v", steps, p, err)
			}
			m := list[random.IntN(len(list))]
			if freely <= 0 || !m.Solvable() {
				m = list[0]
			}
			checker := check.Checker{From: p.String()}
			j, judged, err := checker.CheckSteps(t.Context(), &tb.puzzle, m.Step())
			if len(judged) != 1 || !judged[0].Legal || !judged[0].Solvable || (j.Verdict == check.Correct) != tb.Made(m.After()) {
				tb.failf("%s from %v is judged %+v, %+v, %v", m.Step(), p, j, judged, err)
			}
			p, steps = tb.reread(m.After()), append(steps, m.Step())
		}
		if steps == nil {
			continue
		}
		won++
		if j, err := new(check.Checker).Check(t.Context(), &tb.puzzle, strings.Join(steps, "\n")); j.Verdict != check.Correct {
			tb.failf("%q is judged %+v, %v", steps, j, err)
		}
	}
	if won < 1500 {
		t.Errorf("only %d games were played", won)
	}
}

// A step is solvable exactly when some continuation is correct. The text of a step does not say which of two
// equal numbers it takes, so the twin goes on from every reading.
func TestStepLabelsAgreeWithTheTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 8))
	for range 400 {
		tb := deal(t, random)
		p, readings := moves.Start(tb.puzzle.Tiles), [][]naive.Held{tb.twin.Start()}
		var steps []string
		for range 3 {
			var legal []moves.Move
			p.Tries(tb.Rules, func(m moves.Move) {
				if m.Legal {
					legal = append(legal, m)
				}
			})
			if len(legal) == 0 {
				break
			}
			m := legal[random.IntN(len(legal))]
			var afters [][]naive.Held
			for _, held := range readings {
				for _, twin := range tb.twin.Moves(held) {
					if tb.nameOfTwin(twin) == tb.nameOf(&m, p) {
						afters = append(afters, twin.After)
					}
				}
			}
			p, readings, steps = m.After(), afters, append(steps, m.Step())
			_, judged, err := new(check.Checker).CheckSteps(t.Context(), &tb.puzzle, strings.Join(steps, "\n"))
			if len(judged) != len(steps) {
				tb.failf("%q has the steps %+v, %v", steps, judged, err)
			}
			last := judged[len(judged)-1]
			if !last.Legal || !last.Searched || last.Solvable != slices.ContainsFunc(readings, tb.reaches) && !tb.mayBeRespelled(last, steps) {
				tb.failf("%q ends with %+v", steps, last)
			}
			from, err := moves.Parse(last.Text, tb.Rules)
			if way, _ := tb.WayOn(t.Context(), from); err != nil || last.Solvable != (way != nil) || !slices.Equal(from.Left(), last.Left) {
				tb.failf("%q ends with %+v, whose position does not agree: %v", steps, last, err)
			}
		}
	}
}

// mayBeRespelled reports whether a step that is solvable may have read an operand as tiles that are joined or
// have a point, which the twin takes for a move of its own. Its position is checked all the same.
func (tb table) mayBeRespelled(last check.JudgedStep, steps []string) bool {
	text := strings.Join(steps, " ")
	return last.Solvable && tb.Rules.With&moves.Spelling != 0 && (strings.Contains(text, ".") || strings.Contains(text, "12"))
}

// A player who takes every hint is correct.
func TestHintsReachTheTarget(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	for range 1000 {
		tb := deal(t, random)
		position, _ := new(check.Checker).Start(t.Context(), &tb.puzzle)
		for hints := 0; position.Next != ""; hints++ {
			checker := check.Checker{From: position.Text}
			j, judged, err := checker.CheckSteps(t.Context(), &tb.puzzle, position.Next)
			if len(judged) != 1 || !judged[0].Solvable || (j.Verdict == check.Correct) != (judged[0].Next == "") || hints > 20 {
				tb.failf("the hint of %+v is judged %+v, %+v, %v", position, j, judged, err)
			}
			position = judged[0].Position
		}
	}
}
