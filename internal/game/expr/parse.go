package expr

import (
	"math/big"
	"strings"
)

// maxPrinted is above the length of any solution's text.
const maxPrinted = 8192

// Parse returns the tree whose String is exactly text, or nil. It counts one
// tile for each number, and takes -3 for a negative tile wherever one would be printed
// so. What people write is for package notation.
func Parse(text string) *Node {
	if len(text) > maxPrinted {
		return nil
	}
	p := parser{text, text}
	if tree := p.expression(0); tree != nil && tree.String() == text {
		return tree
	}
	return nil
}

type parser struct{ text, rest string }

func (p *parser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// expression reads on while the operators bind at least so tightly.
func (p *parser) expression(binding int) *Node {
	tree := p.operand()
	for op := Pow; tree != nil; {
		switch tighter := Operators[op].Binding + 1; {
		case tighter > binding && p.skip(" "+op.ASCII()+" "):
			if op == Pow {
				tighter--
			}
			tree, op = worked(op, tree, p.expression(tighter)), Pow
		case op == Add:
			return tree
		default:
			op--
		}
	}
	return nil
}

func (p *parser) operand() (tree *Node) {
	if p.atNegation() && p.skip("-") {
		return worked(Neg, p.expression(Operators[Pow].Binding), nil)
	}
	if root := p.skip("sqrt("); root || p.skip("(") {
		if tree = p.expression(0); p.skip(")") && root {
			tree = worked(Sqrt, tree, nil)
		}
	} else {
		tree = p.number()
	}
	if p.skip("!") {
		return worked(Fact, tree, nil)
	}
	return tree
}

// atNegation reports whether a minus sign comes next that is not part of a negative
// number. Such a number is whole or a fraction, and stands alone or in brackets.
func (p *parser) atNegation() bool {
	before := strings.TrimSuffix(p.text, p.rest)
	unsigned, signed := strings.CutPrefix(p.rest, "-")
	after := strings.TrimLeft(unsigned, "0123456789/")
	alone := before == "" && after == "" || strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")")
	return signed && (after == unsigned || !alone)
}

func (p *parser) number() *Node {
	text := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "-0123456789./"))]
	p.rest = p.rest[len(text):]
	leaf := Tile(Value{})
	if whole, places, pointed := strings.Cut(text, "."); p.skip("~") {
		leaf.Op, text = Repeating, places+"/9"
	} else if pointed {
		if leaf.Op, leaf.Places = Joined, uint8(len(places)); whole == "" {
			leaf.Op = Pointed
		}
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok || r.Num().BitLen() > 53 || r.Denom().BitLen() > 53 {
		return nil
	}
	leaf.Value = Value{r.Num().Int64(), r.Denom().Int64()}
	return &leaf
}

// worked returns the tree x op y, or nil if that has no value.
func worked(op Op, x, y *Node) *Node {
	second := y.worked().Value
	if x == nil || y == nil && Operators[op].Operands == 2 || y != nil && x.Tiles+y.Tiles > MaxTreeTiles {
		return nil
	}
	var v Value
	var ok bool
	if op <= Div {
		v, ok = Apply(op, x.Value, second)
	} else if op == Neg || x.Value.Bounded() {
		var foul Foul
		v, foul = op.Work(x.Value, second)
		ok = foul == NoFoul
	}
	if !ok {
		return nil
	}
	return new(JoinInOrder(op, x, y, v))
}
