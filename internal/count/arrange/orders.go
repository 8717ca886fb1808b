package arrange

import "slices"

// orders walks through the orders of all the labels, or through the derangements of distinct ones.
type orders struct {
	position
	someAlike, deranged bool
}

func (w *orders) next(places int) (changed int, ok bool) {
	labels, last := w.at, len(w.at)-1
	// The tail is short and mostly rising already, so an insertion sort has little to do.
	for i := places + 1; i <= last; i++ {
		for j := i; j > places && labels[j-1] > labels[j]; j-- {
			labels[j-1], labels[j] = labels[j], labels[j-1]
		}
	}
	changed, ok = w.nextHead(min(places, last), last)
	for ok && w.deranged && labels[last] == last {
		var place int
		place, ok = w.nextHead(last, last)
		changed = min(changed, place)
	}
	return changed, ok
}

// nextHead is next for a tail that is rising and not empty. It moves the labels of a derangement
// out of their own places only before the place end, and leaves them rising from there.
func (w *orders) nextHead(places, end int) (changed int, ok bool) {
	labels := w.at
	for changed = places - 1; changed >= 0; places = changed + 1 {
		if labels[changed] >= labels[len(labels)-1] { // the place has had every label
			for changed--; changed >= 0 && labels[changed] >= labels[changed+1]; {
				changed--
			}
			if changed < 0 {
				break
			}
			slices.Reverse(labels[places:])
			slices.Reverse(labels[changed+1:])
		}
		// The later labels are rising, and a swap with the least that is larger keeps them so.
		larger := changed + 1
		for labels[larger] <= labels[changed] {
			larger++
		}
		labels[changed], labels[larger] = labels[larger], labels[changed]
		if w.deranged && labels[changed] == changed {
			continue
		}
		for place := changed + 1; w.deranged && place < end; place++ {
			if labels[place] == place {
				labels[place], labels[place+1] = labels[place+1], place
			}
		}
		return changed, true
	}
	return 0, false
}
