package reach

import (
	"encoding/binary"
	"math/bits"
)

// A window is a range of values, both ends included.
type window struct{ low, high int64 }

// An accumulator gathers the values of splits: the targets of a hand, or the values of
// a table. Those near its origin go on a bitmap, and the others on a list.
//
// Setting a bit must wait for the last change to its word, and setting a byte
// need not. So single values go to cells first, which are packed now and then.
// Each use of the accumulator stamps cells with another bit, so they are cleared only every eighth time.
type accumulator struct {
	steps
	want   window // outside it, marks may or may not be made
	origin int64  // the value of the first mark
	end    int64  // the first value past the marks
	marks  bitmap
	cells  []uint8 // one for each mark, and a last one for what is not wanted
	stamp  uint8   // what a cell holds if it is set
	used   int     // the cells that may hold an earlier stamp
	beyond []int64 // in no order, with repeats

	takesVectors bool
}

// prepare empties the accumulator, and gives it marks for the values in dense.
func (c *accumulator) prepare(allowed steps, want, dense window) {
	c.prepareCells(allowed, want, dense)
	c.marks = c.marks.emptied(c.end - c.origin)
}

// prepareCells is prepare without the marks, so that every value in dense can be looked up by its cell.
func (c *accumulator) prepareCells(allowed steps, want, dense window) {
	c.steps, c.want, c.marks, c.beyond = allowed, want, c.marks[:0], c.beyond[:0]
	c.origin, c.end = dense.low, dense.low+(dense.high-dense.low+64)&^63
	c.takesVectors = c.suitsVectors()
	count := int(c.end-c.origin) + 1
	if count > cap(c.cells) {
		c.cells, c.used = make([]uint8, max(count, 2*cap(c.cells))), 0
	}
	if c.stamp <<= 1; c.stamp == 0 {
		clear(c.cells[:c.used])
		c.stamp, c.used = 1, 0
	}
	c.cells, c.used = c.cells[:count], max(c.used, count)
}

// put gathers a value that is wanted.
func (c *accumulator) put(v int64) {
	if v < c.end {
		c.cells[v-c.origin] = c.stamp
	} else {
		c.beyond = append(c.beyond, v)
	}
}

func (c *accumulator) hasCell(v int64) bool { return c.cells[v-c.origin] == c.stamp }

// pack brings the marks up to date with the cells.
func (c *accumulator) pack() {
	first, last := (c.want.low-c.origin)>>6, min((c.want.high-c.origin)>>6, int64(len(c.marks))-1)
	if first <= last {
		pack(c.marks[first:last+1], c.cells[first<<6:], c.stamp)
	}
}

// packPortable adds to each word of marks its 64 cells.
func packPortable(marks []uint64, cells []uint8, stamp uint8) {
	// The product gathers the low bits of eight bytes in its top byte.
	bit := bits.TrailingZeros8(stamp) & 7
	eight := func(cells []uint8) uint64 {
		return binary.LittleEndian.Uint64(cells) >> bit & 0x0101010101010101 * 0x0102040810204080 >> 56
	}
	for i := range marks {
		b := (*[64]uint8)(cells[i<<6:])
		marks[i] |= eight(b[:]) | eight(b[8:])<<8 | eight(b[16:])<<16 | eight(b[24:])<<24 |
			eight(b[32:])<<32 | eight(b[40:])<<40 | eight(b[48:])<<48 | eight(b[56:])<<56
	}
}

// narrow moves the ends of the wanted window, all of which must have marks,
// inwards past what is gathered. It reports whether anything is still wanted.
func (c *accumulator) narrow() bool {
	c.pack()
	return c.trim()
}

// trim is narrow for marks that are up to date.
func (c *accumulator) trim() bool {
	low, high := c.want.low-c.origin, c.want.high-c.origin
	for low <= high && c.marks[low>>6]>>(low&63)&1 != 0 {
		low += int64(bits.TrailingZeros64(^(c.marks[low>>6] >> (low & 63))))
	}
	for low <= high && c.marks[high>>6]>>(high&63)&1 != 0 {
		high -= int64(bits.LeadingZeros64(^(c.marks[high>>6] << (63 - high&63))))
	}
	c.want = window{c.origin + low, c.origin + high}
	return low <= high
}
