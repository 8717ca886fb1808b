package derange

import (
	"math/big"

	"github.com/reckon/reckon/internal/count/rook"
)

// A board is what is left to do of a derangement of items: how many items and
// places there are of each kind. Kinds bar places apart from each other, so the
// board's polynomial is the product of theirs.
type board struct {
	items, places []int
	left, toFix   int // places, and how many of them must keep their kind
	polynomial    rook.Polynomial
	alike         *big.Int // the orders of the items that only swap like with like
}

// newBoard leaves the items and places to its caller.
func newBoard(sizes []int) board {
	b := board{polynomial: rook.Block(0, 0), alike: big.NewInt(1)}
	for _, size := range sizes {
		b.left += size
		b.polynomial = b.polynomial.Times(rook.Block(size, size))
		b.alike.Mul(b.alike, new(big.Int).MulRange(1, int64(size)))
	}
	return b
}

// count returns the ways to fill the board.
func (b board) count() *big.Int {
	sum := b.polynomial.Hitting(b.left, b.toFix)
	return sum.Quo(sum, b.alike)
}

// fill offers a place of the kind home to each kind that may go there, in rising
// order and with the ways that would be left, until accept takes one.
func (b *board) fill(home int, accept func(kind int, ways *big.Int) bool) {
	b.polynomial = b.polynomial.Over(rook.Block(b.items[home], b.places[home])).Times(rook.Block(b.items[home], b.places[home]-1))
	b.places[home]--
	b.left--

	// Kinds with the same numbers left lead to the same polynomial and count.
	type outcome struct {
		board board
		ways  *big.Int
	}
	type class struct {
		items, places int
		stays         bool
	}
	outcomes := map[class]outcome{}
	for kind, items := range b.items {
		c := class{items, b.places[kind], kind == home}
		if items == 0 || c.stays && b.toFix == 0 {
			continue
		}
		o, known := outcomes[c]
		if !known {
			if o.board = *b; c.stays {
				o.board.toFix--
			}
			o.board.polynomial = b.polynomial.Over(rook.Block(items, c.places)).Times(rook.Block(items-1, c.places))
			o.board.alike = new(big.Int).Quo(b.alike, big.NewInt(int64(items)))
			o.ways = o.board.count()
			outcomes[c] = o
		}
		if accept(kind, o.ways) {
			*b = o.board
			b.items[kind]--
			return
		}
	}
}
