package arrange

import (
	"math/bits"
	"slices"
	"sync"
)

// The orders of distinct labels need nothing remembered. Whichever five labels are left for
// the last places, they follow the same patterns.
const patternLength = 5

// A pattern says which of the labels that are left, in rising order, goes in each place.
type pattern [patternLength]uint8

// avoids reports whether the pattern keeps each barred place from its own label. A place is barred if its
// own label is among the five that are left. Such labels are larger than all the others that are left, so
// the last barred place must not take index 4, the barred place before it must not take index 3, and so on.
func (p pattern) avoids(barred uint) bool {
	for place, i := range p {
		if fromHere := barred >> place; fromHere&1 == 1 && int(i) == patternLength-bits.OnesCount(fromHere) {
			return false
		}
	}
	return true
}

// allowedPatterns holds the patterns for each set of barred places, which has a bit for each.
var allowedPatterns = sync.OnceValue(func() *[1 << patternLength][]pattern {
	var allowed [1 << patternLength][]pattern
	w := orders{position: position{Identity(patternLength)}}
	for more := true; more; _, more = w.next(patternLength) {
		var p pattern
		for place, i := range w.at {
			p[place] = uint8(i)
		}
		for barred := range allowed {
			if p.avoids(uint(barred)) {
				allowed[barred] = append(allowed[barred], p)
			}
		}
	}
	return &allowed
})

// A patternWalk goes through the permutations or derangements of distinct labels by their heads.
// Every head has a pattern: two or more places can always be filled, as each bars only one label.
type patternWalk struct {
	*orders
	head     int
	left     *[patternLength]int // the labels after the head, rising
	patterns []pattern           // those that follow the present head
	allowed  *[1 << patternLength][]pattern
}

// newPatternWalk takes over from a walk, or returns nil if patterns do not fit it.
func newPatternWalk(walk Walk) *patternWalk {
	orders, ok := walk.(*orders)
	if !ok || orders.someAlike || len(orders.at) < patternLength {
		return nil
	}
	head := len(orders.at) - patternLength
	w := &patternWalk{orders: orders, head: head, left: (*[patternLength]int)(orders.at[head:]), allowed: allowedPatterns()}
	first := *w.left
	slices.Sort(w.left[:])
	w.setPatterns()
	w.patterns = w.patterns[slices.IndexFunc(w.patterns, func(p pattern) bool {
		return slices.EqualFunc(p[:], first[:], func(i uint8, label int) bool { return w.left[i] == label })
	}):]
	return w
}

func (w *patternWalk) setPatterns() {
	barred := uint(0)
	if w.deranged {
		for _, label := range w.left {
			barred |= 1 << uint(label-w.head) // a label of the head's places makes a huge shift, and so no bit
		}
	}
	w.patterns = w.allowed[barred%(1<<patternLength)]
}
