package arrange

// A fixedWalk goes through the permutations that have some number of fixed points,
// in lexicographic order. The places before place have their labels.
type fixedWalk struct {
	position
	place        int
	above, below []int32 // a ring of the free labels, rising; len(at) stands for its ends
	taken        []bool
	own, toFix   int // of the places left, how many have their own label free, and how many must take it
}

// newFixedWalk starts at the labels, and changes them in place.
func newFixedWalk(labels []int, fixed int) *fixedWalk {
	n := len(labels)
	w := &fixedWalk{position{labels}, 0, make([]int32, n+1), make([]int32, n+1), make([]bool, n), n, fixed}
	for label := range w.above {
		w.above[label], w.below[label] = int32((label+1)%(n+1)), int32((label+n)%(n+1))
	}
	for _, label := range labels {
		w.push(label)
	}
	return w
}

func (w *fixedWalk) next(places int) (changed int, ok bool) {
	for pushed := false; !pushed; {
		if w.place == 0 {
			return 0, false
		}
		label := w.pop()
		pushed = w.place < places && w.pushAfter(label)
	}
	for changed = w.place - 1; w.place < len(w.at); {
		w.pushAfter(len(w.at))
	}
	return changed, true
}

// cost returns by how much own and toFix fall if the place takes the free label.
func (w *fixedWalk) cost(label int) (own, toFix int) {
	if !w.taken[w.place] {
		own++
	}
	if label > w.place {
		own++
	} else if label == w.place {
		toFix++
	}
	return own, toFix
}

func (w *fixedWalk) push(label int) {
	own, toFix := w.cost(label)
	w.above[w.below[label]], w.below[w.above[label]] = w.above[label], w.below[label]
	w.at[w.place], w.taken[label] = label, true
	w.place, w.own, w.toFix = w.place+1, w.own-own, w.toFix-toFix
}

func (w *fixedWalk) pop() (label int) {
	w.place--
	label = w.at[w.place]
	w.above[w.below[label]], w.below[w.above[label]], w.taken[label] = int32(label), int32(label), false
	own, toFix := w.cost(label)
	w.own, w.toFix = w.own+own, w.toFix+toFix
	return label
}

// pushAfter gives the place the least label after the given one with which the
// rest can be filled. They can unless too few have their own label free, or
// the one place that is to move has no other label to take.
func (w *fixedWalk) pushAfter(after int) bool {
	for label := int(w.above[after]); label < len(w.at); label = int(w.above[label]) {
		own, toFix := w.cost(label)
		own, toFix = w.own-own, w.toFix-toFix
		left := len(w.at) - w.place - 1
		switch {
		case 0 <= toFix && toFix <= own && (own < left || left != toFix+1):
			w.push(label)
			return true
		case label > w.place:
			return false // all higher labels fare alike
		case label < w.place && !w.taken[w.place]:
			label = int(w.below[w.place]) // and so do all lower ones
		}
	}
	return false
}
