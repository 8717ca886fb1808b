package notation

import (
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/reason"
)

// A parser reads the grammar below. The end of a line is a separator, unless an operator or an open bracket shows
// that the expression goes on. A space between a stated result and another number is a separator too.
//
//	answer   = ["Answer:"] ["="] equation {separator equation} ["="]
//	equation = sum {"=" sum}
//	sum      = product {("+" | "−") product}
//	product  = signed {("×" | "÷") signed | power}
//	signed   = {"−"} power
//	power    = atom {"!" | raised} ["^" signed]
//	atom     = number | opener sum closer | \frac {sum} {sum} | "√" atom
type parser struct {
	scanner
	*Answer
	level      int
	numbers    int  // how many numbers this side of the equation has
	afterGroup bool // the last atom ended in a bracket
	inEquation bool // this step has had its =
	carries    bool // the step begins with its operator, so its first operand is the previous result
}

// maxSides leaves room for a calculation and two results in each of 100 steps, and for 100 lines of working in all.
const maxSides = 4 * MaxTiles

// Parse reads the equations of text into a, or says why it cannot. [Answer.Arrange] then makes steps of them.
func (a *Answer) Parse(text string, syntax Syntax) reason.Reason {
	a.Nodes, a.equations, a.sides, a.HasLong, a.HasDecimal = a.Nodes[:0], a.equations[:0], a.sides[:0], false, false
	p := parser{scanner: scanner{Syntax: syntax, text: withoutLabel(text)}, Answer: a}
	if p.next(); p.token == equals {
		p.next()
	}
	for needsNewLine := false; p.token != end; {
		if needsNewLine = needsNewLine && !p.onNewLine; p.token == separator {
			p.next()
			continue
		} else if needsNewLine {
			p.fail(reason.NotSteps())
		}
		p.equation()
		needsNewLine = !p.inEquation // a step that states no result must have its line to itself
		switch {
		case p.token == closer:
			p.fail(reason.Unopened(p.written()))
		case p.token != end && p.token != separator && !p.onNewLine && !(p.inEquation && p.token == number):
			p.fail(reason.NoOperatorBefore(p.written()))
		case len(p.equations) > MaxTiles:
			p.fail(reason.TooManySteps())
		}
	}
	if len(p.equations) == 0 {
		p.fail(reason.Empty())
	}
	return p.problem
}

func (p *parser) equation() {
	if p.token == operator && p.op != expr.Sub && len(p.equations) > 0 && p.lastResult() >= 0 {
		if p.carries = p.Loose; !p.Loose {
			p.fail(reason.LeadingOperator(p.op.Symbol()))
		}
	}
	p.inEquation = false
	from := len(p.sides)
	p.sides = append(p.sides, p.side())
	for p.token == equals {
		if p.next(); p.token == end {
			break
		}
		if p.inEquation = true; len(p.sides) >= maxSides {
			p.fail(reason.TooMuchWorking())
		}
		p.sides = append(p.sides, p.side())
	}
	p.equations = append(p.equations, p.sides[from:])
}

func (p *parser) lastResult() int { return p.result(p.equations[len(p.equations)-1]) }

func (p *parser) side() int {
	p.numbers = 0
	return p.sum()
}

func (p *parser) add(node Node) int {
	p.Nodes = append(p.Nodes, node)
	return len(p.Nodes) - 1
}

func (p *parser) sum() int {
	left := p.product()
	for p.token == operator {
		op := p.op
		if op == expr.Sub && p.onNewLine && p.level == 0 && p.inEquation {
			break // the next step begins with a negative number
		}
		p.next()
		left = p.add(Node{Kind: Binary, Op: op, Left: left, Right: p.product()})
	}
	return left
}

func (p *parser) product() int {
	left := p.signed()
	for {
		op, tight := expr.Mul, false
		switch {
		case p.token == operator && (p.op == expr.Mul || p.op == expr.Div):
			op, tight = p.op, p.isTight()
			p.next()
		case !p.impliesTimes():
			return left
		}
		left = p.add(Node{Kind: Binary, Op: op, Tight: tight, Left: left, Right: p.signed()})
	}
}

func (p *parser) isTight() bool {
	return p.text[p.start] == '/' && p.start > 0 && p.pos < len(p.text) && isDigit(rune(p.text[p.start-1])) && isDigit(rune(p.text[p.pos]))
}

// impliesTimes reports whether a multiplication sign is left out here, as in 2(3), (2)(3) and (2)3. It is false for 2
// 3, and for 2\frac{1}{3}, which may mean two and a third.
func (p *parser) impliesTimes() bool {
	if p.onNewLine && p.level == 0 {
		return false
	}
	return p.token == opener || p.token == root || p.afterGroup && (p.token == number || p.token == fraction)
}

func (p *parser) signed() int {
	if p.carries {
		p.carries = false
		return p.lastResult()
	}
	signs := 0
	for ; p.token == operator && p.op == expr.Sub; p.next() {
		signs++
	}
	node := p.atom()
	if p.With != 0 {
		node = p.power(node)
	}
	if signs > 0 {
		// A long run of signs is kept as one or two, which bounds the tree.
		for range 2 - signs%2 {
			node = p.add(Node{Kind: Negation, Left: node})
		}
	}
	return node
}

// power reads the factorials and the exponent that follow the atom at index node.
func (p *parser) power(node int) int {
	for last := end; p.token == factorial || p.token == raised; p.next() {
		switch {
		case p.token == raised:
			node = p.add(Node{Kind: Binary, Op: expr.Pow, Left: node, Right: p.leaf()})
		case last == factorial:
			p.fail(reason.DoubleFactorial())
		default:
			node = p.add(Node{Kind: Unary, Op: expr.Fact, Left: node})
		}
		last, p.afterGroup = p.token, false
	}
	if p.token == caret {
		p.next()
		node = p.add(Node{Kind: Binary, Op: expr.Pow, Left: node, Right: p.signed()})
	}
	return node
}

func (p *parser) leaf() int {
	if p.numbers++; p.numbers > 2*MaxTiles { // a tile such as 1/2 is written with two numbers
		p.fail(reason.TooManyNumbers())
	}
	if p.number.HasPoint() {
		p.HasDecimal = true
	} else if p.number.Digits != "" {
		p.HasLong = true
	}
	return p.add(Node{Number: p.number})
}

func (p *parser) atom() int {
	switch p.token {
	case number:
		node := p.leaf()
		p.afterGroup = false
		p.next()
		return node
	case root:
		if p.level++; p.level > maxLevels {
			p.fail(reason.TooDeep())
		}
		p.next()
		node := p.add(Node{Kind: Unary, Op: expr.Sqrt, Left: p.atom()})
		p.level--
		return node
	case opener:
		return p.group()
	case fraction:
		p.next()
		over := p.braced()
		return p.add(Node{Kind: Binary, Op: expr.Div, Left: over, Right: p.braced()})
	case end:
		p.fail(reason.NoNumberAtEnd())
	default:
		p.fail(reason.NoNumberBefore(p.written()))
	}
	return 0
}

func (p *parser) braced() int {
	if p.token != opener || p.bracket != '}' {
		p.fail(reason.BareFraction())
		return 0
	}
	return p.group()
}

func (p *parser) group() int {
	if p.level++; p.level > maxLevels {
		p.fail(reason.TooDeep())
		return 0
	}
	want := p.bracket
	p.next()
	node := p.sum()
	switch {
	case p.token == closer && p.bracket == want:
		p.Nodes[node].Bracketed = true
	case p.token == closer:
		p.fail(reason.Mismatched(p.written()))
	case p.token == number || p.token == fraction:
		p.fail(reason.NoOperatorBefore(p.written()))
	case p.token == end:
		p.fail(reason.Unclosed())
	default:
		p.fail(reason.OpenAt(p.written()))
	}
	p.level--
	p.afterGroup = true
	p.next()
	return node
}
