package sixtile

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// maxValues is the most that three leaves make: see addTriplePortable.
	maxValues = 32
	// slots is the size of the filter: its 32 KB fit the first-level cache.
	slots = 2 * ownSlots
	// ownSlots is how many small values have a slot to themselves. The others share the rest.
	ownSlots = 1 << 11
)

// tables holds the values of each set of leaves. The vector kernel knows its layout.
type tables struct {
	// Beyond its length a table holds stale values. A table with the target in it may be twice the
	// usual size, because it serves the results on both sides of the target.
	values  [64][2 * maxValues]uint32
	lengths [64]uint8
	filter  [slots]uint64 // the tables that have a value, by its slot

	// setLanes lists the bits that are set in each byte. The vector kernel packs values by it.
	setLanes [256][8]uint8
}

func (t *tables) fillLanes() {
	for mask := range t.setLanes {
		for i, rest := 0, uint8(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			t.setLanes[mask][i] = uint8(bits.TrailingZeros8(rest))
		}
	}
}

func slot(v uint32) uint32 { return (v%ownSlots | uint32((ownSlots-1-int64(v))>>63)&ownSlots) % slots }

func (t *tables) at(number uint8) []uint32 { return t.values[number%64][:t.lengths[number%64]] }

func (m *meeting) table(s set) []uint32 { return m.at(m.number[s%(2*targetLeaf)]) }

// has reports whether v is in the table of s.
func (m *meeting) has(s set, v uint32) bool {
	return m.filter[slot(v)]&m.bit(s) != 0 && (v < ownSlots || slices.Contains(m.table(s), v))
}

// forget empties some tables.
func (m *meeting) forget(group uint64) {
	for pending := group & m.built; pending != 0; pending &= pending - 1 {
		for _, v := range m.at(uint8(bits.TrailingZeros64(pending))) {
			m.filter[slot(v)] &^= group
		}
	}
	m.built, m.empty = m.built&^group, m.empty&^group
}

// build makes sure that the tables of a group are there, and all of fewer leaves.
func (m *meeting) build(group uint64) {
	group = m.live & (group | m.ofKind[1][0] | m.ofKind[1][1] | m.ofKind[2][0]) &^ m.built
	m.built |= group
	for ; group != 0; group &= group - 1 {
		number := uint8(bits.TrailingZeros64(group)) % 64
		s, places := m.leaves[number], &m.places[number]
		// What the other tiles cannot reach is of no use.
		limit := uint32(math.MaxUint32)
		if s >= targetLeaf && m.bounded && s != targetLeaf {
			limit = uint32(min(m.highest[(m.all()&^s)%targetLeaf], math.MaxUint32))
		}
		m.lengths[number] = 0
		if limit > 0 {
			a, b := m.leaf[places[0]%8], m.leaf[places[1]%8]
			if m.addAll(number, s.size(), a, b, m.leaf[places[2]%8], limit); s >= targetLeaf && m.otherSide != 0 {
				m.addAll(number, s.size(), a, b, m.otherSide, limit)
			}
		}
		if m.lengths[number] == 0 {
			m.empty |= 1 << number
		}
	}
}

// addAll adds to a table what the last size of the leaves a, b and c make.
func (t *tables) addAll(number uint8, size int, a, b, c, limit uint32) {
	switch size {
	case 1:
		t.add(number, limit, c)
	case 2:
		t.add(number, limit, b+c, b*c, difference(b, c), quotient(b, c))
	default:
		addTriple(t, number, a, b, c, limit)
	}
}

// add adds values to a table. It leaves out 0, which stands for a step that is not allowed,
// values above a limit, and the repeats of small values. It does not branch on any of them.
func (t *tables) add(number uint8, limit uint32, values ...uint32) {
	out, bit, count := &t.values[number%64], uint64(1)<<(number%64), uint64(t.lengths[number%64])
	t.filter[0] = bit
	for _, v := range values {
		v &^= uint32((int64(limit) - int64(v)) >> 63)
		out[count%(2*maxValues)] = v
		shared := uint64((ownSlots - 1 - int64(v)) >> 63)
		word := &t.filter[uint64(v)%ownSlots|shared&ownSlots]
		count += ((*word&^shared)&bit - 1) >> 63
		*word |= bit
	}
	t.filter[0], t.lengths[number%64] = 0, uint8(count)
}

// addTriplePortable adds to a table what three leaves make.
func addTriplePortable(t *tables, number uint8, a, b, c, limit uint32) {
	// A chain of three has four values, by which leaf, if any, stands against the other two.
	made := [maxValues]uint32{a + b + c, a * b * c}
	for i := range 3 {
		sum, less, product, over := a+b, difference(a, b), a*b, quotient(a, b)
		whole := uint32(-int64(over) >> 63)
		*(*[10]uint32)(made[2+10*i:]) = [...]uint32{
			difference(sum, c), quotient(product, c),
			sum * c, quotient(sum, c), less * c, quotient(max(less, 1), c) & uint32(-int64(less)>>63),
			product + c, difference(product, c), (over + c) & whole, difference(over, c) & whole,
		}
		a, b, c = b, c, a
	}
	t.add(number, limit, made[:]...)
}

// These two mask instead of comparing, as the compiler would branch on values
// that become addresses, and the branches cannot be predicted.

// difference returns the larger less the smaller.
func difference(x, y uint32) uint32 {
	d := int64(x) - int64(y)
	return uint32(d ^ d>>63 - d>>63)
}

// quotient returns the larger over the smaller, or 0 if that is not whole.
func quotient(x, y uint32) uint32 {
	swap := (x ^ y) & uint32((int64(x)-int64(y))>>63)
	x, y = x^swap, y^swap
	return x / y & uint32((int64(x%y)-1)>>63)
}
