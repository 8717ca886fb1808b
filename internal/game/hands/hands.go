// Package hands numbers the distinct hands that a pool of tiles can deal.
package hands

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/reckon/reckon/internal/game/saturate"
)

// MaxKinds is the most different tiles in a pool: a Hand names one in a byte.
const MaxKinds = 250

// A Hand is the kinds of its tiles, in rising order.
type Hand []uint8

// A Pool is a multiset of tiles and the sizes of the hands dealt from it.
type Pool struct {
	Kinds            []int64 // the different tiles, in rising order
	copies           []int   // the most of each that a hand can have
	replace          bool
	minSize, maxSize int

	// hands[kind][size] counts the hands with no tile below that kind. It stops
	// at math.MaxInt64.
	hands [][]int64
}

// New returns a pool of at most MaxKinds kinds. If replace is set, each tile
// goes back before the next is dealt.
func New(tiles []int64, replace bool, minSize, maxSize int) *Pool {
	p := &Pool{replace: replace, minSize: minSize, maxSize: maxSize}
	for _, tile := range slices.Sorted(slices.Values(tiles)) {
		if len(p.Kinds) == 0 || tile != p.Kinds[len(p.Kinds)-1] {
			p.Kinds, p.copies = append(p.Kinds, tile), append(p.copies, 0)
		}
		p.copies[len(p.copies)-1]++
	}
	p.count()
	return p
}

// count fills in p.hands.
func (p *Pool) count() {
	p.hands = make([][]int64, len(p.Kinds)+1)
	for kind := range p.hands {
		p.hands[kind] = make([]int64, p.maxSize+1)
	}
	p.hands[len(p.Kinds)][0] = 1
	for kind := len(p.Kinds) - 1; kind >= 0; kind-- {
		for size := range p.maxSize + 1 {
			for taken := range min(p.most(kind), size) + 1 {
				p.hands[kind][size] = saturate.Add(p.hands[kind][size], p.hands[kind+1][size-taken])
			}
		}
	}
}

func (p *Pool) most(kind int) int {
	if p.replace {
		return p.maxSize
	}
	return min(p.copies[kind], p.maxSize)
}

// Len returns the number of distinct hands, or math.MaxInt64 if there are more.
func (p *Pool) Len() int64 {
	var count int64
	for _, hands := range p.hands[0][p.minSize:] {
		count = saturate.Add(count, hands)
	}
	return count
}

// At appends the hand with an index below Len. Smaller hands come first, and
// hands of one size are in lexicographic order.
func (p *Pool) At(hand Hand, index int64) Hand {
	p.eachAt(index, func(kind int) { hand = append(hand, uint8(kind)) })
	return hand
}

// Index is the inverse of At.
func (p *Pool) Index(hand Hand) (index int64) {
	for _, smaller := range p.hands[0][p.minSize:len(hand)] {
		index += smaller
	}
	for next := 0; len(hand) > 0; {
		kind, taken := int(hand[0]), bytes.Count(hand, hand[:1])
		// Before it come the hands that go on with a lower kind, or with more tiles of this kind.
		index += p.hands[next][len(hand)] - p.hands[kind][len(hand)]
		for more := taken + 1; more <= min(p.most(kind), len(hand)); more++ {
			index += p.hands[kind+1][len(hand)-more]
		}
		hand, next = hand[taken:], kind+1
	}
	return index
}

// TilesAt returns the tiles of the hand at an index. Like Len, it works past MaxKinds too.
func (p *Pool) TilesAt(index int64) (tiles []int64) {
	p.eachAt(index, func(kind int) { tiles = append(tiles, p.Kinds[kind]) })
	return tiles
}

func (p *Pool) eachAt(index int64, visit func(kind int)) {
	size := p.minSize
	for ; index >= p.hands[0][size]; size++ {
		index -= p.hands[0][size]
	}
	for kind := 0; size > 0; kind++ {
		taken := min(p.most(kind), size)
		for ; index >= p.hands[kind+1][size-taken]; taken-- {
			index -= p.hands[kind+1][size-taken]
		}
		for range taken {
			visit(kind)
		}
		size -= taken
	}
}

// Tiles returns the tiles of a hand.
func (p *Pool) Tiles(hand Hand) []int64 { return p.AppendTiles(make([]int64, 0, len(hand)), hand) }

// AppendTiles appends the tiles of a hand.
func (p *Pool) AppendTiles(tiles []int64, hand Hand) []int64 {
	for _, kind := range hand {
		tiles = append(tiles, p.Kinds[kind])
	}
	return tiles
}

// AppendLargest appends, in falling order, the largest tiles that can make part
// up to a hand of the largest size.
func (p *Pool) AppendLargest(tiles []int64, part Hand) []int64 {
	lacking := p.maxSize - len(part)
	for kind := len(p.Kinds) - 1; lacking > 0; kind-- {
		count := min(p.most(kind)-bytes.Count(part, []byte{uint8(kind)}), lacking)
		for range count {
			tiles = append(tiles, p.Kinds[kind])
		}
		lacking -= count
	}
	return tiles
}

// Odds weigh hands by their chance of being dealt. Each size is equally likely,
// and then each way to pick that many tiles.
type Odds struct {
	Deals *big.Int // the sum of the weights of all hands
	pool  *Pool
	scale []int64 // by size; good if Deals fits 64 bits
}

// Odds returns the pool's weights.
func (p *Pool) Odds() Odds {
	var tiles int64
	for _, copies := range p.copies {
		tiles += int64(copies)
	}
	ways, common := make([]*big.Int, p.maxSize+1), big.NewInt(1)
	for size := p.minSize; size <= p.maxSize; size++ {
		if ways[size] = new(big.Int).Binomial(tiles, int64(size)); p.replace {
			ways[size].Exp(big.NewInt(tiles), big.NewInt(int64(size)), nil)
		}
		shared := new(big.Int).GCD(nil, nil, common, ways[size])
		common.Mul(common.Quo(common, shared), ways[size])
	}
	odds := Odds{pool: p, scale: make([]int64, p.maxSize+1)}
	for size := p.minSize; size <= p.maxSize; size++ {
		odds.scale[size] = new(big.Int).Quo(common, ways[size]).Int64()
	}
	odds.Deals = common.Mul(common, big.NewInt(int64(p.maxSize-p.minSize+1)))
	return odds
}

// Of returns the weight of a hand. Deals must be below 2^53.
func (o Odds) Of(hand Hand) int64 {
	// After each tile this is a product of binomials, or a multinomial times
	// powers, so the division is exact.
	ways, run := int64(1), 0
	for i, kind := range hand {
		if run++; i == 0 || kind != hand[i-1] {
			run = 1
		}
		factor := o.pool.copies[kind] - run + 1
		if o.pool.replace {
			factor = o.pool.copies[kind] * (i + 1)
		}
		ways = ways * int64(factor) / int64(run)
	}
	return ways * o.scale[len(hand)]
}
