package expr

import "cmp"

// MaxTreeTiles is the most tiles in a tree.
const MaxTreeTiles = 100

// A Node is an expression tree: a number, or an operator on one or two trees.
// Nodes are not changed once made, so trees may share them.
type Node struct {
	Value       Value
	Left, Right *Node // nil in a number; a root, factorial or negation has only Left
	Effort      int32 // the sum over the tree's steps
	Op          Op
	Tiles       uint8
	Places      uint8 // in a number, the digits after its point
}

// Tile returns the tree of one tile.
func Tile(v Value) Node { return Node{Value: v, Tiles: 1} }

// Join returns the tree x op y, whose value the caller knows to be v. The
// operands of + and × are put in the order that reads best: the one that
// continues the chain first, as it then needs no brackets, or else the larger.
func Join(op Op, x, y *Node, v Value) Node {
	if !op.undoes() {
		xChains, yChains := x.chains(op), y.chains(op)
		if yChains && !xChains || yChains == xChains && readsFirst(y, x) {
			x, y = y, x
		}
	}
	return Node{v, x, y, x.Effort + y.Effort + stepEffort(op, x.Value, y.Value, v), op, x.Tiles + y.Tiles, 0}
}

func readsFirst(x, y *Node) bool {
	if x.Value != y.Value {
		return x.Value.Compare(y.Value) > 0
	}
	return Compare(x, y) > 0
}

// Needless reports whether x op y would need brackets that say nothing, as in
// a + b + (c − d). Leaving such trees out loses no solution: without the
// brackets the same operators are worked left to right, and each new value is
// an old one with the legal a + b added, or multiplied in, so it is legal too.
func Needless(op Op, x, y *Node) bool {
	return !op.undoes() && x.chains(op) && y.chains(op)
}

// undoes reports whether op is − or ÷.
func (op Op) undoes() bool { return op&1 != 0 }

// chain returns Add for + and −, and Mul for × and ÷.
func (op Op) chain() Op { return op &^ 1 }

// Neutral returns the value that changes nothing in op's chain.
func (op Op) Neutral() Value { return Whole(int64(op >> 1)) }

// chains reports whether the last step of n belongs to the same chain as op.
func (n *Node) chains(op Op) bool { return n.Left != nil && n.Op.chain() == op.chain() }

// Compare puts the better tree first: fewer tiles, then less effort. Its other
// keys only make the order total, so that every method picks the same tree.
func Compare(x, y *Node) int {
	switch {
	case x.Tiles != y.Tiles:
		return cmp.Compare(x.Tiles, y.Tiles)
	case x.Effort != y.Effort:
		return cmp.Compare(x.Effort, y.Effort)
	case x.Value != y.Value:
		return x.Value.Compare(y.Value)
	case x.Op != y.Op:
		return cmp.Compare(x.Op, y.Op)
	case x.Left == nil:
		return 0
	case x.Right == nil:
		return Compare(x.Left, y.Left)
	}
	if order := Compare(x.Right, y.Right); order != 0 {
		return order
	}
	return Compare(x.Left, y.Left)
}

// Clone copies a tree without extras or negations into one new block of memory.
func (n *Node) Clone() *Node { return n.CopyTo(make([]Node, 2*n.Tiles-1)) }

// CopyTo copies a tree into nodes, which must have room for it.
func (n *Node) CopyTo(nodes []Node) *Node {
	nodes = append(nodes[:0], *n)
	for i := 0; i < len(nodes); i++ {
		if node := &nodes[i]; node.Left != nil {
			nodes = append(nodes, *node.Left, *node.Right)
			node.Left, node.Right = &nodes[len(nodes)-2], &nodes[len(nodes)-1]
		}
	}
	return &nodes[0]
}
