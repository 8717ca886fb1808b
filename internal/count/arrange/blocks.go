package arrange

import "slices"

// blocks hands out the arrangements of a walk a block at a time. The arrangements of a block
// share a head and differ in their tails. A tail is kept in the form in which it will be
// used, such as the bytes of its text, so that giving it out again is one short copy.
//
// The same tails follow many heads: 1 2 3 and 3 1 2 leave the same labels to permute, and the
// combinations that begin 1 2 7 and 4 5 7 end alike. So the tails of a block are remembered
// under the first of them and the walk's state, and the walk skips a block that is known.
//
// Longer tails make larger blocks, but more tails to remember. The best length depends on the
// set and on where in it we are, so it is found on the way; see adapt.
type blocks[T any] struct {
	more    bool  // whether there is another block
	head    []int // the head of the next block
	changed int   // the first place in which head differs from that of the block before
	stride  int   // how far apart the tails of the next block are

	walk    Walk
	labels  []int
	form    tailForm[T]
	longest int   // the most places that a tail may have
	lasts   []int // room for the labels of the last place

	known         knownBlocks
	tails         []T // the tails of all known blocks; if tails are too short to remember, those of the last block
	recorded      int // how many tails are known
	taken, served int // blocks and tails since known was emptied
}

// A tailForm turns labels into tails.
type tailForm[T any] interface {
	// stride returns the room that a tail of so many places takes.
	stride(places int) int
	// set fills the room of one tail.
	set(tail []T, labels []int)
	// each returns a tail for each of the labels, which are rising. It may put them in room.
	each(room []T, labels []int) []T
}

// overrun is the spare capacity after the tails of a block, so that a copy of a fixed size may pass their end.
const overrun = 32

// BenchmarkListings is the measure of these constants.
const (
	largeBlock = 64      // a block of this many tails is large enough that finding it costs little beside copying it
	maxKnown   = 1 << 17 // the most tails and numbers in keys that are remembered, which take a few megabytes
	leastReuse = 16      // remembering one tail costs about as much as giving out this many
	maxState   = 64      // a state of more numbers than this would seldom be met again, so it is not remembered
	maxLasts   = 256     // the most tails in a block whose tails have one place
)

// newBlocks makes tails of at most the given number of places, which may be 0.
func newBlocks[T any](walk Walk, form tailForm[T], longest int) blocks[T] {
	labels := walk.labels()
	if longest = min(longest, len(labels)); len(walk.state()) > maxState {
		longest = min(longest, 1)
	}
	places := min(longest, 1)
	return blocks[T]{
		more: true, head: labels[:len(labels)-places], stride: form.stride(places),
		walk: walk, labels: labels, form: form, longest: longest,
	}
}

// take returns the tails that follow head, and moves on. They are valid until the next call.
func (b *blocks[T]) take() (tails []T, count int) {
	head := len(b.head)
	switch len(b.labels) - head {
	case 0:
		b.tails = b.tails[:0]
		b.step()
		tails, count = b.tails, 1
	case 1:
		tails, count = b.takeLasts()
	default:
		tails, count = b.recall()
	}
	b.changed = min(b.changed, head)
	b.taken, b.served = b.taken+1, b.served+count
	b.adapt()
	return tails, count
}

// grow adds room for some tails, and returns it.
func (b *blocks[T]) grow(count int) []T {
	start, end := len(b.tails), len(b.tails)+count*b.stride
	if end+overrun > cap(b.tails) {
		b.tails = slices.Grow(b.tails, end+overrun) // it doubles, where append would leave more garbage
	}
	b.tails = b.tails[:end]
	return b.tails[start:]
}

// step adds the present tail, and moves on by one arrangement.
func (b *blocks[T]) step() {
	b.form.set(b.grow(1), b.labels[len(b.head):])
	b.changed, b.more = b.walk.next(len(b.labels))
}

// takeLasts returns tails of one place, which are quicker to make than to remember.
func (b *blocks[T]) takeLasts() (tails []T, count int) {
	b.lasts, b.tails = slices.Grow(b.lasts, maxLasts), b.tails[:0]
	lasts := b.walk.appendLasts(b.lasts)
	b.changed, b.more = b.walk.next(len(b.labels))
	return b.form.each(b.grow(len(lasts)), lasts), len(lasts)
}

// recall returns the tails of a block that is known, or else steps through it.
func (b *blocks[T]) recall() (tails []T, count int) {
	head := len(b.head)
	block := b.known.find(b.labels[head:], b.walk.state())
	if block.end != 0 {
		b.changed, b.more = b.walk.next(head)
	} else {
		// A block that is cut short has filled the memory, so adapt forgets it at once.
		block.start = int32(b.recorded)
		for b.changed = head; b.more && b.changed >= head && b.recorded < maxKnown; b.recorded++ {
			b.step()
		}
		block.end = int32(b.recorded)
	}
	return b.tails[int(block.start)*b.stride : int(block.end)*b.stride], int(block.end - block.start)
}

// adapt chooses the length of the tails, and forgets all blocks when it changes that or the memory is full.
//
// While blocks are small on average, it makes the tails one place longer. It waits until more work has gone
// into taking blocks than into recording them, so that a short listing never records what it will not use.
// If the memory fills before its tails have been reused enough, the tails become one place shorter for good.
func (b *blocks[T]) adapt() {
	places, kept := len(b.labels)-len(b.head), b.recorded+len(b.known.keys)
	switch {
	case kept >= maxKnown:
		if b.served/leastReuse < kept {
			places--
			b.longest = places
		}
	case places < b.longest && b.served/largeBlock < b.taken && b.taken > largeBlock+2*kept:
		places++
	default:
		return
	}
	b.head, b.stride = b.labels[:len(b.labels)-places], b.form.stride(places)
	b.known.clear()
	b.tails, b.recorded, b.taken, b.served = b.tails[:0], 0, 0, 0
}
