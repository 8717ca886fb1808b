package notation

import (
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/reason"
)

// Arrange makes a step of each equation, or says why it cannot. If there are several steps, each must be a calculation
// with at most one result.
func (a *Answer) Arrange() reason.Reason {
	// The old steps are not cleared, so that the slices of their claims are used again.
	a.Steps = slices.Grow(a.Steps[:0], len(a.equations))[:len(a.equations)]
	working, numbers := 0, 1 // each step but the last turns its operands into one new number
	for i, sides := range a.equations {
		step := &a.Steps[i]
		a.arrange(step, sides)
		if len(step.Working) > 0 {
			// Working need not match any tile, so nothing else bounds the time that long numbers would take.
			if a.HasLong && slices.ContainsFunc(step.Working, a.hasLong) {
				return reason.LongWorking()
			}
			if working+len(sides)-2 > MaxTiles {
				return reason.TooMuchWorking()
			}
			working += len(step.Working)
		}
		switch claims := step.Claims; {
		case len(a.Steps) == 1:
			return reason.Reason{}
		case len(sides) == 1 && (a.isNumber(step.Root) || a.HasLong && i < len(a.Steps)-1):
			return reason.NotSteps()
		case len(sides) > 1 && (len(claims) == 0 || claims[0] != claims[len(claims)-1]):
			return reason.NotAStep()
		}
		if numbers += a.operands(step.Root) - 1; numbers > MaxTiles {
			return reason.TooManyNumbers()
		}
	}
	return reason.Reason{}
}

func (a *Answer) arrange(step *Step, sides []int) {
	step.Claims = step.Claims[:0]
	opens, closes := a.results(sides)
	if opens {
		claim, _ := a.Literal(sides[0])
		step.Claims, sides = append(step.Claims, claim), sides[1:]
	}
	if closes {
		claim, _ := a.Literal(sides[len(sides)-1])
		step.Claims, sides = append(step.Claims, claim), sides[:len(sides)-1]
	}
	step.Root, step.Working = sides[0], sides[1:]
}

// results reports whether an equation opens with a stated result, and whether it closes with one.
func (a *Answer) results(sides []int) (opens, closes bool) {
	if len(sides) == 1 {
		return false, false
	}
	opens, closes = a.isLiteral(sides[0]), a.isLiteral(sides[len(sides)-1])
	if opens && closes {
		// 48/2 is the calculation, both in 48/2 = 24 and in 24 = 48/2.
		opens = a.isNumber(sides[0]) && !a.isNumber(sides[1])
		closes = !opens || len(sides) > 2
	}
	return opens, closes
}

// result returns the side of an equation that is its result, or −1.
func (a *Answer) result(sides []int) int {
	switch opens, closes := a.results(sides); {
	case closes:
		return sides[len(sides)-1]
	case opens:
		return sides[0]
	}
	return -1
}

func (a *Answer) hasLong(i int) bool {
	node := &a.Nodes[i]
	if node.Kind == Leaf {
		return node.Number.isLong()
	}
	return a.hasLong(node.Left) || node.Kind == Binary && a.hasLong(node.Right)
}

// Unchain rewrites running chains as the equations that they mean. The chain 7 − 5 = 2 × 9 = 18 becomes the two steps
// 7 − 5 = 2 and 2 × 9 = 18, and a further step − 6 = 12 becomes 18 − 6 = 12. It calls equal to compare two values.
//
// If a side neither equals the calculation before it nor begins with its value, Unchain guesses that this is a chain
// with a slip in it. It reports whether it changed anything, and whether any change was more than such a guess.
func (a *Answer) Unchain(equal func(i, j int) bool) (changed, sure bool) {
	var equations [][]int
	for _, sides := range a.equations {
		head := &a.Nodes[sides[0]]
		if head.Kind == Negation && len(equations) > 0 && (len(sides) == 1 || !equal(sides[0], sides[1])) {
			if last := a.result(equations[len(equations)-1]); last >= 0 {
				*head = Node{Kind: Binary, Op: expr.Sub, Left: last, Right: head.Left}
				changed, sure = true, true
			}
		}
		from, calculation := 0, sides[0]
		for k := 1; k < len(sides); k++ {
			side := sides[k]
			if a.isNumber(calculation) {
				calculation = side
				continue
			}
			lead, carried := a.lead(side, calculation, equal)
			if lead < 0 || a.isLiteral(side) && (!carried || equal(calculation, side)) || !carried && equal(calculation, side) {
				continue
			}
			equations = append(equations, append(sides[from:k:k], lead))
			from, calculation, changed, sure = k, side, true, sure || carried
		}
		equations = append(equations, sides[from:])
	}
	a.equations = equations
	return changed, sure
}

// lead returns the index of the literal that a side begins with, or −1, and whether that literal has the value of the
// calculation before it. A side such as 8/3 + 1 begins with both 8/3 and 8, and lead prefers the one with that value.
func (a *Answer) lead(side, before int, equal func(i, j int) bool) (lead int, carried bool) {
	lead = -1
	for node := &a.Nodes[side]; node.Kind == Binary || node.Op == expr.Fact; node = &a.Nodes[node.Left] {
		if a.isLiteral(node.Left) {
			if lead = node.Left; equal(before, lead) {
				return lead, true
			}
		}
	}
	return lead, false
}
