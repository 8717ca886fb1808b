package check

import (
	"strconv"
	"sync"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/moves"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// A referee judges one answer at a time, and keeps its memory for the next.
type referee struct {
	notation.Answer
	notation Notation
	syntax   notation.Syntax
	start    moves.Position // the position that the answer goes on from, if any; the tiles are then its numbers

	rules      expr.Rules
	target     expr.Value
	tiles      []expr.Value
	signedTile bool // some tile is negative or a fraction

	atHand   []holding
	odd      []notation.Literal // the literals that can equal no tile, which key numbers
	namings  []naming           // one for each step so far, if the answer has a decimal
	asParsed []notation.Node    // a copy of the nodes, which spending may change
	choices  int                // how many literals so far could be taken for a number at hand
	declined uint               // bit k is set if the kth such literal is to be read as a calculation instead

	misuse reason.Reason // the first number that is not at hand
	stray  reason.Reason // a decimal that stands for nothing at hand
	foul   reason.Reason // the first breach of the rules

	ruling    Judgement
	abstained bool
	restated  bool // the answer is only the target
}

var referees = sync.Pool{New: func() any { return new(referee) }}

func (r *referee) setUp(p *game.Puzzle, n Notation) {
	r.notation, r.rules, r.target, r.ruling.FoundIn = n, p.Rules, p.Target, ""
	r.abstained = false
	r.syntax = notation.Syntax{With: p.Rules.With, Loose: n == Loose}
	r.tiles, r.signedTile = append(r.tiles[:0], p.Tiles...), false
	for _, tile := range r.tiles {
		r.signedTile = r.signedTile || !expr.Natural.Holds(tile)
	}
}

func (r *referee) rule(verdict Verdict, value string, why reason.Reason) {
	j := &r.ruling
	j.Verdict, j.Value, j.Reason, j.Points = verdict, value, why, 0
}

// judge rules on the equations that were parsed.
func (r *referee) judge() {
	if problem := r.Arrange(); problem.Found() {
		r.rule(Unreadable, "", problem)
		return
	}
	switch misuse := r.useTiles(); {
	case r.notation == Strict && len(r.Steps) > 1:
		r.rule(Unreadable, "", reason.NotOneExpression())
	case misuse.Code == reason.LimitCode, misuse.Code == reason.DecimalCode:
		r.rule(Unreadable, "", misuse)
	case misuse.Found() && misuse.Code != reason.LeftOverCode:
		r.rule(WrongTiles, r.valueAsWritten(), misuse)
	default:
		r.judgeArithmetic(misuse)
	}
	r.restated = r.isOnlyTarget()
}

// isOnlyTarget reports whether the answer that was just judged is the target and nothing else. A fraction that makes
// the target from tiles is a calculation, and does not count.
func (r *referee) isOnlyTarget() bool {
	const mostNodes = 4 // of a literal: −7/2
	step := &r.Steps[0]
	if len(r.Steps) > 1 || len(step.Claims)+len(step.Working) > 0 || len(r.Nodes) > mostNodes {
		return false
	}
	literal, ok := r.Literal(step.Root)
	return ok && exactValue(r.target).is(literal) &&
		(literal.Under.Small == 1 || r.target.Den != 1 && r.ruling.Verdict != Correct)
}

// judgeArithmetic rules on an answer whose numbers are all at hand. Numbers that are left over are reported only if
// every step is legal, since more steps could use them but could not mend a slip.
func (r *referee) judgeArithmetic(leftOver reason.Reason) {
	var result exact
	r.foul = reason.Reason{}
	for i := range r.Steps {
		step := &r.Steps[i]
		if result = r.work(step.Root, true); !r.foul.Found() && len(step.Working)+len(step.Claims) > 0 {
			r.foul = r.falsehood(step, result, len(r.Steps) > 1 || r.notation == Strict)
		}
		if r.foul.Found() {
			r.rule(IllegalStep, r.valueAsWritten(), r.foul)
			return
		}
	}
	value := result.String()
	if leftOver.Found() {
		r.rule(WrongTiles, value, leftOver)
	} else if made, ok := result.value(); ok && made == r.target {
		r.rule(Correct, value, reason.Makes(value))
		r.ruling.Points = 10
	} else {
		r.rule(WrongValue, value, reason.Misses(shorten(value), r.target.String()))
		r.ruling.Points = pointsFor(result, r.target)
	}
}

// falsehood returns the first thing that a step is wrongly said to equal, given its true result. Working only restates
// the step, so it uses no tiles and obeys no rules.
//
// A lone equation often ends in "= 24" only to say what it aims at. So a false claim to make the target counts only if
// targetCounts is set; otherwise the answer simply misses.
func (r *referee) falsehood(step *notation.Step, result exact, targetCounts bool) reason.Reason {
	for _, side := range step.Working {
		switch said := r.work(side, false); {
		case result.equals(said):
		case said.undefined():
			return reason.UndefinedWorking(r.describe(step.Root), result.brief())
		case r.carries(side, result):
			return reason.RunningChain(r.describe(step.Root), result.brief(), r.describe(side))
		default:
			return reason.FalseWorking(r.describe(step.Root), result.brief(), r.describe(side))
		}
	}
	for _, claim := range step.Claims {
		if !result.is(claim) && (targetCounts || !exactValue(r.target).is(claim)) {
			return reason.FalseResult(r.describe(step.Root), result.brief(), literalText(claim))
		}
	}
	return reason.Reason{}
}

// carries reports whether the expression at index i begins with result.
func (r *referee) carries(i int, result exact) bool {
	for r.Nodes[i].Kind == notation.Binary {
		i = r.Nodes[i].Left
		if literal, ok := r.Literal(i); ok && result.is(literal) {
			return true
		}
	}
	return false
}

// valueAsWritten works out the last step of an answer that is already known to be wrong. Its numbers need not be
// tiles, and so can be of any length. If one is long, it returns no value rather than spend time on it.
func (r *referee) valueAsWritten() string {
	if r.HasLong {
		return ""
	}
	return r.work(r.Steps[len(r.Steps)-1].Root, false).String()
}

// work evaluates the expression at index i. If ruled is set, it keeps the first breach of the rules in r.foul.
func (r *referee) work(i int, ruled bool) exact {
	node := &r.Nodes[i]
	if node.Kind == notation.Leaf && node.Number.Digits == "" && r.rules.With == 0 {
		return exactWhole(node.Number.Small)
	}
	var x, y, z exact
	ruled = ruled && !node.Single
	switch node.Kind {
	case notation.Leaf:
		z = exactNumber(node.Number)
	case notation.Binary:
		x, y = r.work(node.Left, ruled), r.work(node.Right, ruled)
		z = x.apply(node.Op, y)
	default:
		x = r.work(node.Left, ruled)
		z = x.operate(node, y)
	}
	if ruled && !r.foul.Found() && !r.plainlyLegal(node, z) {
		r.foul = r.breach(node, x, y, z)
	}
	return z
}

// plainlyLegal quickly recognises most of the operations in which breach would find nothing.
func (r *referee) plainlyLegal(node *notation.Node, z exact) bool {
	return z.under == 1 && z.over > 0 && z.over < expr.Bound && node.Kind == notation.Binary && r.rules.Ops.Has(node.Op)
}

// breach returns the rule that a node breaks in making z from x and y, if any.
func (r *referee) breach(node *notation.Node, x, y, z exact) reason.Reason {
	var why func(step string) reason.Reason
	switch op := node.Op; {
	case node.Kind == notation.Negation && r.rules.Domain != expr.Rational:
		why = reason.Negation
	case node.Kind == notation.Negation && !r.rules.Negate:
		why = reason.NoNegation
	case (node.Kind == notation.Binary || node.Kind == notation.Unary) && !r.rules.Allows(op):
		return reason.Forbidden(stepText(node, x, y, expr.Op.Symbol), op.Symbol())
	case z.undefined() && op == expr.Div:
		why = reason.DivisionByZero
	case z.undefined() && op > expr.Div:
		_, foul := x.applyExtra(op, y)
		why = foulReasons[foul]
	case z.undefined(), r.rules.With != 0 && !z.bounded():
		why = reason.PastBound
	case r.rules.Domain == expr.Rational:
	case !z.isWhole():
		why = reason.NotWhole
	case z.sign() < 0:
		why = reason.Negative
	case z.sign() == 0 && r.rules.Domain == expr.Positive:
		why = reason.Zero
	}
	if why == nil {
		return reason.Reason{}
	}
	return why(stepText(node, x, y, expr.Op.Symbol))
}

var foulReasons = [...]func(step string) reason.Reason{
	expr.FractionalExponent: reason.FractionalExponent,
	expr.PowerOfZero:        reason.PowerOfZero,
	expr.InexactRoot:        reason.InexactRoot,
	expr.BadFactorial:       reason.BadFactorial,
	expr.PastBound:          reason.PastBound,
}

// describe names an expression by its last operation.
func (r *referee) describe(i int) string {
	switch node := &r.Nodes[i]; node.Kind {
	case notation.Binary:
		return stepText(node, r.work(node.Left, false), r.work(node.Right, false), expr.Op.Symbol)
	case notation.Unary:
		return stepText(node, r.work(node.Left, false), exact{}, expr.Op.Symbol)
	}
	return r.work(i, false).brief()
}

// stepText writes a node's operation on the values x and y.
func stepText(node *notation.Node, x, y exact, sign func(expr.Op) string) string {
	return operation(node, x.operand(), y.operand(), sign)
}

func operation(node *notation.Node, x, y string, sign func(expr.Op) string) string {
	switch {
	case node.Kind == notation.Leaf:
		return numberText(node.Number)
	case node.Kind == notation.Negation:
		return sign(expr.Sub) + x
	case node.Op == expr.Fact:
		return x + sign(node.Op)
	case node.Op == expr.Sqrt && sign(node.Op) == expr.Sqrt.ASCII() && x[0] != '(':
		return sign(node.Op) + "(" + x + ")"
	case node.Op == expr.Sqrt:
		return sign(node.Op) + x
	}
	return x + " " + sign(node.Op) + " " + y
}

func numberText(n notation.Number) string {
	if n.Digits != "" {
		return shorten(n.Digits)
	}
	return strconv.FormatInt(n.Small, 10)
}
