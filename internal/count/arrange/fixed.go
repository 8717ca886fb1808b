package arrange

// A fixedWalk goes through the permutations that have some number of fixed points.
type fixedWalk struct {
	position
	ring []link // a circular list of the free labels, rising; its last link is no label, and joins the ends
}

// A link that has left the ring keeps its neighbours, so it can go back in the reverse order.
type link struct {
	above, below int32
	taken        bool
}

// A demand describes the places that are still to be filled. Own is how many of them have their own
// label free, and toFix is how many must become fixed points. Both are 0 once all places are filled.
type demand struct{ own, toFix int }

func newFixedWalk(labels []int) *fixedWalk {
	n := len(labels)
	ring := make([]link, n+1)
	for label := range ring {
		ring[label] = link{above: int32((label + 1) % (n + 1)), below: int32((label + n) % (n + 1))}
	}
	for _, label := range labels {
		takeOut(ring, label)
	}
	return &fixedWalk{position{labels}, ring}
}

func takeOut(ring []link, label int) {
	l := &ring[label]
	ring[l.below].above, ring[l.above].below, l.taken = l.above, l.below, true
}

func putBack(ring []link, label int) {
	l := &ring[label]
	ring[l.below].above, ring[l.above].below, l.taken = int32(label), int32(label), false
}

func (w *fixedWalk) next(places int) (changed int, ok bool) {
	labels, ring, d := w.at, w.ring, demand{}
	label := 0
	for changed = len(labels); !ok; {
		if changed--; changed < 0 {
			return 0, false
		}
		label = labels[changed]
		putBack(ring, label)
		if d = d.plus(1, ring, changed, label); changed < places {
			label, ok = d.leastAfter(ring, changed, label)
		}
	}
	for place := changed; ; {
		labels[place], d = label, d.plus(-1, ring, place, label)
		takeOut(ring, label)
		if place++; place == len(labels) {
			return changed, true
		}
		label, _ = d.leastAfter(ring, place, len(labels))
	}
}

// plus returns the demand once the place takes the free label (−1), or has given it back (1).
func (d demand) plus(sign int, ring []link, place, label int) demand {
	if !ring[place].taken {
		d.own += sign
	}
	if label > place {
		d.own += sign
	}
	if label == place {
		d.toFix += sign
	}
	return d
}

// leastAfter returns the least free label after the given one that the place can take so that the later
// places can be filled. They can unless too few of them have their own label free, or just one of them is
// to move and it has no other label to take. With n for after, the search starts at the least free label.
func (d demand) leastAfter(ring []link, place, after int) (label int, ok bool) {
	n := len(ring) - 1
	left := n - place - 1
	for label = int(ring[after].above); label < n; label = int(ring[label].above) {
		switch rest := d.plus(-1, ring, place, label); {
		case 0 <= rest.toFix && rest.toFix <= rest.own && (rest.own < left || left != rest.toFix+1):
			return label, true
		case label > place:
			return 0, false // every higher label would leave the same demand
		case label < place && !ring[place].taken:
			label = int(ring[place].below) // so would every lower one, so go on to the place's own label
		}
	}
	return 0, false
}
