package expr

import (
	"math/bits"
	"slices"
	"strings"
)

// Core returns a text that is the same for trees that differ only in their spare
// tiles, which make a 0 that is added or a 1 that is a factor or an exponent, and
// in which way round a quotient of 1 or a difference of 0 stands.
func (n *Node) Core() string {
	if n.Tiles > MaxTiles { // its terms have too many subsets to try, and no listing holds such a tree
		return n.String()
	}
	return n.Value.String() + "=" + coreOf(n).text
}

// A core is a tree without its spare tiles and its sign.
type core struct {
	text    string
	size    Value
	op      Op     // of its terms
	terms   []core // nil unless it is a chain
	inverse bool   // as a term, it is subtracted or divided by
}

func coreOf(n *Node) core {
	c := core{size: n.Value.Abs(), op: n.Op.chain()}
	switch {
	case n.Left == nil:
		c.text = n.String()
		return c
	case n.Op == Neg, n.Op == Pow && n.Value == n.Left.Value:
		return coreOf(n.Left)
	case n.Op > Div:
		c.text = n.Op.ASCII() + "(" + coreOf(n.Left).text
		if n.Right != nil {
			c.text += "," + n.Right.Core()
		}
		c.text += ")"
		return c
	}
	for _, t := range n.AppendTerms(nil) {
		inner := coreOf(t.Node)
		inverse := t.Op.undoes() != (c.op == Add && (t.Value.Num < 0) != (n.Value.Num < 0))
		parts := []core{inner}
		if inner.terms != nil && inner.op == c.op {
			parts = inner.terms
		}
		for _, part := range parts {
			part.inverse = part.inverse != inverse
			c.terms = append(c.terms, part)
		}
	}
	slices.SortFunc(c.terms, func(x, y core) int { return strings.Compare(x.text, y.text) })
	c.dropSpare()
	neutral := c.size == c.op.Neutral()
	if only := c.terms[0]; len(c.terms) == 1 && (neutral || !only.inverse) {
		only.inverse = false
		return only
	}
	if c.text = c.write(false); neutral {
		c.text = min(c.text, c.write(true))
	}
	return c
}

// dropSpare leaves out as many terms as cancel, but not all.
func (c *core) dropSpare() {
	var spare uint
	for some := uint(1); some < 1<<len(c.terms)-1; some++ {
		if bits.OnesCount(some) > bits.OnesCount(spare) && c.cancel(some) {
			spare = some
		}
	}
	for i := len(c.terms) - 1; i >= 0; i-- {
		if spare>>i&1 != 0 {
			c.terms = slices.Delete(c.terms, i, i+1)
		}
	}
}

func (c *core) cancel(some uint) bool {
	v, ok := c.op.Neutral(), true
	for ; some != 0 && ok; some &= some - 1 {
		t := &c.terms[bits.TrailingZeros(some)]
		v, ok = Apply(c.opOf(t, false), v, t.size)
	}
	return ok && v == c.op.Neutral()
}

func (c *core) opOf(t *core, turned bool) Op {
	if t.inverse != turned {
		return c.op + 1
	}
	return c.op
}

func (c *core) write(turned bool) string {
	texts := make([]string, len(c.terms))
	for i := range c.terms {
		texts[i] = c.opOf(&c.terms[i], turned).ASCII() + c.terms[i].text
	}
	slices.Sort(texts)
	return "(" + strings.Join(texts, " ") + ")"
}
