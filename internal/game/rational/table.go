package rational

import (
	"math"
	"math/bits"
	"slices"
)

// A table holds the values that a set of up to four tiles makes with all of them.
type table struct {
	values []fraction
	keys   []float64 // followed, within their capacity, by padding for a scan
	// filter has two bits for each value, in one word. The first alone turns
	// away 99 in 100 of the other values.
	filter []uint64
}

// filterWords is by the number of tiles. They make at most 1, 6, 68 and 1,170 values.
var filterWords = [...]int{1: 1, 2: 16, 3: 128, 4: 1024}

// maxThinned is the most tiles whose table is rid of repeats. Larger tables are
// only looked in and scanned, and BenchmarkFractions/six is quicker with them left in.
const maxThinned = 3

// hash leaves out the sign, so that one look in a filter serves x − a and a − x.
func hash(key float64) uint64 {
	high, low := bits.Mul64(math.Float64bits(key)<<1, 0x9e3779b97f4a7c15)
	return high ^ low
}

// place returns where a hash stands in the filter.
func (t *table) place(h uint64) (word *uint64, bits uint64) {
	return &t.filter[h>>32&uint64(len(t.filter)-1)], 1<<(h%64) | 1<<(h>>58)
}

// mayHold is false if no move takes a value of t and a to v. It is the inner loop of a question.
func (t *table) mayHold(v, a fraction) bool {
	filter := t.filter
	_ = filter[0]
	firstBit := func(key float64) uint64 {
		h := hash(key)
		return filter[h>>32&uint64(len(filter)-1)] >> (h % 64)
	}
	p, q := float64(v.num*a.den), float64(a.num*v.den)
	num, den := float64(v.num*a.num), float64(v.den*a.den)
	return (firstBit((p+q)/den)|firstBit((p-q)/den)|firstBit(num/den)|firstBit(p/q)|firstBit(q/p))&1 != 0
}

func (t *table) holds(f fraction) bool {
	key := f.key()
	if word, bits := t.place(hash(key)); *word&bits == bits {
		for i, other := range t.keys {
			if other == key && t.values[i].equals(f) {
				return true
			}
		}
	}
	return false
}

// table returns the table of s, and builds it if need be.
func (h *hand) table(s set) *table {
	if h.built>>(s%64)&1 == 0 {
		h.build(s)
	}
	return &h.tables[s%64]
}

func (h *hand) build(s set) {
	t := &h.tables[s]
	values := t.values[:0]
	if s.Size() == 1 {
		values = append(values, fractionOf(h.Tile(s)))
	}
	for _, cut := range h.splits[s] {
		large := h.table(cut.large)
		for _, a := range h.table(cut.small).values {
			values = h.appendResults(values, a, large.values)
		}
	}
	if h.whole {
		values = h.wholeOnes(values)
	}
	t.fill(values, s.Size())
	h.built |= 1 << s
}

func (t *table) fill(values []fraction, tiles int) {
	if t.filter == nil {
		t.filter = make([]uint64, filterWords[tiles])
	}
	clear(t.filter)
	keys := slices.Grow(t.keys[:0], len(values)+scanPadding)[:len(values)+scanPadding]
	for i, f := range values {
		keys[i] = f.key()
	}
	n := len(values)
	if tiles <= maxThinned {
		n = thin(values, keys)
	}
	for _, key := range keys[:n] {
		word, bits := t.place(hash(key))
		*word |= bits
	}
	for i := range scanPadding {
		keys[n+i] = math.NaN()
	}
	t.values, t.keys = values[:n], keys[:n]
}

// thin moves up to 256 values to the front, without most of the repeats, and
// counts them. Each is compared with the last of its hash alone, which needs no branch.
func thin(values []fraction, keys []float64) (n int) {
	var last, repeats [256]uint8
	for i, f := range values {
		seen := &last[hash(keys[i])>>56]
		repeats[uint8(i)] = uint8(one(math.Float64bits(keys[*seen]) == math.Float64bits(keys[i])) & one(values[*seen].equals(f)))
		*seen = uint8(i)
	}
	repeats[0] = 0 // it met itself
	for i, f := range values {
		values[n], keys[n] = f, keys[i]
		n += 1 - int(repeats[uint8(i)])
	}
	return n
}

// appendResults appends the result of each allowed step between a and one of xs.
// Every result is written, and those that are not allowed are written over, so
// no branch depends on the values.
func (h *hand) appendResults(values []fraction, a fraction, xs []fraction) []fraction {
	has := func(m move) int { return int(h.moves >> m & 1) }
	adds, subtracts, multiplies, divides := has(xPlusA), has(xMinusA), has(xTimesA), has(xOverA)
	negates := subtracts & one(h.least < 0)

	n := len(values)
	values = slices.Grow(values, len(xs)*len(outcomes{}))
	values = values[:cap(values)]
	for _, x := range xs {
		p, q, den := x.num*a.den, a.num*x.den, x.den*a.den
		gap := max(p-q, q-p)
		values[n] = fraction{p + q, den}
		n += adds
		values[n] = fraction{gap, den}
		n += subtracts
		values[n] = fraction{-gap, den}
		n += negates
		values[n] = fraction{x.num * a.num, den}
		n += multiplies
		values[n] = quotient(p, q)
		n += divides & one(q != 0)
		values[n] = quotient(q, p)
		n += divides & one(p != 0)
	}
	return values[:n]
}

// wholeOnes drops the fractions, and 0 if it is not allowed.
func (h *hand) wholeOnes(values []fraction) []fraction {
	n := 0
	for _, f := range values {
		whole := int64(f.key())
		values[n] = fraction{whole, 1}
		n += one(whole*f.den == f.num) & one(whole >= h.least)
	}
	return values[:n]
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
