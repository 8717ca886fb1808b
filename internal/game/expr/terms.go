package expr

// A Term is a tree in a chain, and the operator that it would stand after if the
// chain had no brackets. The first has Add or Mul, unless it is negated.
type Term struct {
	*Node
	Op Op
}

// AppendTerms appends, from left to right, the terms of the chain that n ends. A chain goes
// on through a negation, and the sign that a product gets from one is left out.
func (n *Node) AppendTerms(terms []Term) []Term { return n.appendTerms(terms, n.Op.chain()) }

func (n *Node) appendTerms(terms []Term, op Op) []Term {
	if n.Op == Neg && n.Left.chains(op) {
		if op.chain() == Add {
			op ^= 1
		}
		return n.Left.appendTerms(terms, op)
	}
	if !n.chains(op) {
		return append(terms, Term{n, op})
	}
	return n.Right.appendTerms(n.Left.appendTerms(terms, op), op^n.Op&1)
}

// LargeFirst returns the tree as a player would say it, with a large term that is
// added last moved to the front: 100 × 8 + 25 − 4 for 25 − 4 + 100 × 8. Each new
// value is an old one with that term added, so it is legal too.
func (n *Node) LargeFirst() *Node {
	if n.Left == nil {
		return n
	}
	left, right := n.Left.LargeFirst(), n.Right
	if right != nil {
		right = right.LargeFirst()
	}
	if n.Op == Add && left.chains(Add) && !right.chains(Add) {
		if moved := left.after(right); moved != nil {
			return moved
		}
	}
	if left == n.Left && right == n.Right {
		return n
	}
	return new(JoinInOrder(n.Op, left, right, n.Value))
}

// after returns the sum n with another term before it; or nil if that term is no
// larger than n's first, or a value would pass the bound.
func (n *Node) after(first *Node) *Node {
	op, left, right := Add, first, n
	if n.chains(Add) {
		op, left, right = n.Op, n.Left.after(first), n.Right
	} else if first.Value.Compare(n.Value) <= 0 {
		return nil
	}
	if left == nil {
		return nil
	}
	if v, ok := Apply(op, left.Value, right.Value); ok && v.Bounded() {
		return new(JoinInOrder(op, left, right, v))
	}
	return nil
}
