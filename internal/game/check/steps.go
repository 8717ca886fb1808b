package check

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/moves"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// A JudgedStep is one operation of an answer.
type JudgedStep struct {
	Step  string // such as "8 / 3 = 8/3", in the form in which solutions are printed
	Legal bool

	Position               // after the step, if it is legal
	Reason   reason.Reason // if it is not
}

// A replay works through an answer one operation at a time. It numbers the tiles and results as the matcher
// numbers its holdings.
type replay struct {
	*referee
	matcher *matcher
	ctx     context.Context

	values []exact              // of each holding
	forms  map[int]moves.Number // of the holdings that were written with a point, and keep that form
	steps  []JudgedStep
	lost   bool                // the target is out of reach
	known  map[string]Position // the positions searched so far; kept only with extras, where searches are long and can recur
	err    error
}

// An operand is a number as an operation takes it.
type operand struct {
	use
	value exact
	text  string
}

// replay judges each operation of the answer that was just judged.
func (r *referee) replay(ctx context.Context) ([]JudgedStep, error) {
	// A lone 8/3 is taken for the number if that is at hand. It is still a step if 8 and 3 are there too.
	if root := &r.Nodes[r.Steps[0].Root]; len(r.Steps) == 1 && root.Single && r.ruling.Verdict != Correct {
		// In -(8/3), the operand may be a number at hand in its turn.
		operand := &r.Nodes[root.Left]
		for _, isNumber := range [...]bool{operand.Kind == notation.Binary, false} {
			root.Single, operand.Single = false, isNumber
			if steps, err := r.replay(ctx); err != nil || steps[len(steps)-1].Legal {
				return steps, err
			}
		}
		root.Single = true
	}
	p := r.newReplay(ctx)
	for i := range r.Steps {
		if _, ok := p.operate(r.Steps[i].Root, &r.Steps[i]); !ok {
			break
		}
	}
	return p.steps, p.err
}

func (r *referee) newReplay(ctx context.Context) *replay {
	p := &replay{referee: r, matcher: r.newMatcher(), ctx: ctx, values: make([]exact, 0, 2*len(r.tiles))}
	p.steps = make([]JudgedStep, 0, len(r.tiles)-1)
	for _, tile := range r.tiles {
		p.values = append(p.values, exactValue(tile))
	}
	if r.rules.With != 0 {
		p.forms, p.known = maps.Collect(slices.All(r.start)), map[string]Position{}
	}
	return p
}

// operand works out the expression at index i, and returns the foul in it if it
// is a number. It reports false if the replay is over.
func (p *replay) operand(i int) (x operand, foul reason.Reason, ok bool) {
	node, number := &p.Nodes[i], i
	if node.Kind == notation.Negation && !node.Single && p.Nodes[node.Left].Kind == notation.Leaf {
		number = node.Left // the minus of −5 + 8 is no step by itself
	} else if node.Kind != notation.Leaf && !node.Single {
		x, ok = p.operate(i, nil)
		return x, foul, ok
	}
	p.foul = reason.Reason{}
	x = operand{use: p.useOf(number), value: p.work(i, true)}
	if x.text = x.value.operand(); node.Number.Digits != "" {
		x.text = numberText(node.Number)
	}
	return x, p.foul, true
}

// operate judges the operations of the operands at index i, and then its own. It reports false if the replay is over.
// written is nil for an inner operation. Otherwise i is the root of that written step, which may be a lone number.
func (p *replay) operate(i int, written *notation.Step) (z operand, ok bool) {
	node := &p.Nodes[i]
	isNumber := node.Kind == notation.Leaf || node.Single
	first := node.Left
	if isNumber {
		first = i
	}
	x, foul, ok := p.operand(first)
	uses := append(make([]use, 0, 2), x.use)
	step, z := x.text, operand{value: x.value}
	if ok && !isNumber {
		var y operand
		if node.Kind == notation.Binary {
			var second reason.Reason
			y, second, ok = p.operand(node.Right)
			if uses = append(uses, y.use); !foul.Found() {
				foul = second
			}
		}
		if node.Kind == notation.Negation && x.text[0] != '(' {
			x.text = "(" + x.text + ")" // since -2 alone would be a number
		}
		step, z.value = operation(node, x.text, y.text, expr.Op.ASCII), x.value.operate(node, y.value)
		if !foul.Found() {
			foul = p.breach(node, x.value, y.value, z.value)
		}
	}
	if !ok {
		return z, false
	}

	name, said := unnamed, z.value.brief()
	if written != nil && !foul.Found() && !z.value.undefined() {
		if len(written.Claims) > 0 {
			name = p.key(written.Claims[0])
		}
		// A verdict ignores what a lone equation claims. Unless the answer is correct, the claim counts here, as in any step.
		if foul = p.falsehood(written, z.value, p.ruling.Verdict != Correct); foul.Found() {
			said = p.misstated(written, z.value)
		}
	}
	// A lone number is a step only if it is written with tiles, as in 44, 4.0 or 44 = 44.
	spelled := isNumber && x.digits != "" &&
		(len(written.Claims) > 0 || z.value.isWhole() && strings.Contains(x.digits, ".") || !slices.ContainsFunc(p.values, z.value.equals))
	if spelled && !foul.Found() {
		said = step
	}
	if said != "" && (!isNumber || spelled || foul.Found()) {
		step += " = " + said
	}
	z.text, z.pinned = z.value.operand(), p.hold(z.value, name, uses)
	if spelled {
		p.forms[z.pinned], _ = moves.Written(x.text)
	}
	switch {
	case p.matcher.match(p.matcher.strandsNothing):
	case p.matcher.match(func() bool { return true }):
		foul = reason.PassesOver()
	default:
		foul = p.mismatch(p.matcher)
	}
	switch {
	case foul.Found():
		p.steps = append(p.steps, JudgedStep{Step: step, Reason: foul})
	case !isNumber || spelled:
		p.steps = append(p.steps, JudgedStep{Step: step, Legal: true, Position: p.position()})
	}
	return z, !foul.Found() && p.err == nil
}

// hold puts a result at hand, where later steps can refer to it as name, and returns the number of its holding.
func (p *replay) hold(result exact, name expr.Value, uses []use) int {
	if last := uses[0].pinned; len(uses) == 1 && last != 0 {
		// An operation on one result, such as a root of a root, reuses its holding, so that a long chain costs no matching.
		p.values[last], p.matcher.atHand[last].value = result, name
		return last
	}
	p.values = append(p.values, result)
	return p.matcher.group(uses, name)
}

// misstated returns the first thing that a step is wrongly said to equal.
func (p *replay) misstated(step *notation.Step, result exact) string {
	for _, side := range step.Working {
		if node := &p.Nodes[side]; !result.equals(p.work(side, false)) {
			if node.Kind != notation.Binary {
				return p.work(side, false).brief()
			}
			return stepText(node, p.work(node.Left, false), p.work(node.Right, false), expr.Op.ASCII)
		}
	}
	return literalText(step.Claims[slices.IndexFunc(step.Claims, func(claim notation.Literal) bool { return !result.is(claim) })])
}
