package arrange

import (
	"iter"
	"math"
)

// maxValues is the most places in the tail of an iterator.
const maxValues = 8

// A valueForm makes the tails of an iterator. It replaces each label by its item, unless items is nil.
type valueForm[T any] struct{ items []T }

func (f *valueForm[T]) stride(places int) int { return max(places, 1) }

func (f *valueForm[T]) set(values []T, labels []int) {
	if ints, ok := any(values).([]int); ok && f.items == nil {
		copy(ints, labels)
		return
	}
	for i, label := range labels {
		values[i] = f.items[label]
	}
}

func (f *valueForm[T]) each(room []T, labels []int) []T {
	f.set(room, labels)
	return room
}

// show returns the values of the labels. They are the labels' own slice if there are no items,
// and otherwise values, in which it sets the places from changed on.
func show[T any](values, items []T, labels []int, changed int) []T {
	if same, ok := any(&labels).(*[]T); ok && items == nil {
		return *same
	}
	if values == nil {
		values = make([]T, len(labels))
	}
	for place := changed; place < len(labels); place++ {
		values[place] = items[labels[place]]
	}
	return values
}

// A lister does the work of Listing between blocks, which keeps Listing small enough to be inlined.
type lister[T any] struct {
	valueForm[T]
	blocks blocks[T]
	values []T   // the arrangement, and room for the longest tail after any head
	ints   []int // the same slice, if it holds the labels as they are
}

func newLister[T any](walk Walk, items []T) *lister[T] {
	l := &lister[T]{valueForm: valueForm[T]{items}, values: make([]T, len(walk.labels())+maxValues)}
	if l.blocks = newBlocks(walk, &l.valueForm, maxValues); items == nil {
		l.ints, _ = any(l.values).([]int)
	}
	return l
}

// update gives the places that have changed their values, up to just before end.
func (l *lister[T]) update(end int) {
	labels, ints := l.blocks.labels[:end], l.ints
	if ints == nil {
		l.set(l.values[l.blocks.changed:], labels[min(l.blocks.changed, end):])
		return
	}
	for place := l.blocks.changed; place < len(labels); place++ {
		ints[place] = labels[place]
	}
}

// take puts the head of the next block in place. It returns the block's tails, their length
// and where they go.
func (l *lister[T]) take() (tails []T, stride int, end *[maxValues]T) {
	b := &l.blocks
	l.update(len(b.head))
	stride, end = b.stride, (*[maxValues]T)(l.values[len(b.head):])
	tails, _ = b.take()
	return tails, stride, end
}

// takePatterns puts the next head in place, with the values that are left after it, and
// returns their patterns.
func (l *lister[T]) takePatterns(w *patternWalk) (patterns []pattern) {
	l.update(len(w.at))
	patterns = w.patterns
	l.blocks.changed, l.blocks.more = w.nextHead(w.head, w.head)
	w.setPatterns()
	return patterns
}

// An opening is the start of a listing. It goes by single steps, because blocks take work to set up.
type opening struct {
	walk   Walk
	labels []int
	steps  int // how many arrangements it gives before blocks or patterns take over
	// While the last label is below top, a step only adds 1 to it, which needs no call to the walk.
	last     *int
	top      int
	patterns *patternWalk
}

// BenchmarkListings is the measure of these constants.
const (
	firstSteps = 2000
	cheapSteps = 50_000 // for tuples and subsets, whose steps are hardly slower than blocks
	// If subsets have this many places for each label that one place can take, most steps
	// change a long run of places. Blocks then hold only a few arrangements, and never pay.
	crowded = 3
)

func begin(start Start) (opening, error) {
	walk, err := start()
	if err != nil {
		return opening{}, err
	}
	o := opening{walk: walk, labels: walk.labels(), steps: firstSteps, patterns: newPatternWalk(walk)}
	if len(o.labels) == 0 {
		o.last = new(int)
		return o, nil
	}
	switch o.last = &o.labels[len(o.labels)-1]; w := walk.(type) {
	case *tuples:
		o.steps, o.top = cheapSteps, w.n-1
	case *subsets:
		if o.steps, o.top = cheapSteps, w.n-1; w.largestFirst() < len(o.labels)/crowded {
			o.steps = math.MaxInt
		}
	}
	if o.patterns != nil {
		o.steps = 0
	}
	return o, nil
}

// Listing yields the arrangements of a walk in one reused slice, with each label as the item
// of that index. For labels as they are, items is a nil []int. An error is all that it yields.
//
// It is one function literal for every family, so that the compiler can join it with the
// caller's loop, which more than doubles its speed. The literal is near the largest that the
// compiler will inline, so after a change see that go build -gcflags=-m=2 ./derange allows it.
func Listing[T any](start Start, items []T) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		o, err := begin(start)
		if err != nil {
			if err != ErrEmpty {
				yield(nil, err)
			}
			return
		}
		var shown []T
		length := len(o.labels)
		for changed, more := 0, true; o.steps > 0; o.steps-- {
			if shown == nil || items != nil {
				shown = show(shown, items, o.labels, changed)
			}
			if !yield(shown, nil) {
				return
			}
			if *o.last < o.top {
				*o.last++
				changed = length - 1
			} else if changed, more = o.walk.next(length); !more {
				return
			}
		}
		l := newLister(o.walk, items)
		arrangement := l.values[:length:length]
		if w := o.patterns; w != nil {
			var rest [256]T // any byte indexes it, with no check
			for end := (*[patternLength]T)(l.values[w.head:]); l.blocks.more; {
				patterns := l.takePatterns(w)
				*(*[patternLength]T)(rest[:]) = *end
				for i := range patterns {
					p := &patterns[i]
					end[0], end[1], end[2] = rest[p[0]], rest[p[1]], rest[p[2]]
					end[3], end[4] = rest[p[3]], rest[p[4]]
					if !yield(arrangement, nil) {
						return
					}
				}
			}
		}
		for l.blocks.more {
			tails, stride, end := l.take()
			for i := 0; i < len(tails); i += stride {
				// The compiler moves a pair of labels directly, and anything longer by way of the stack.
				tail := (*[maxValues]T)(tails[i : i+maxValues])
				*(*[2]T)(end[0:]) = *(*[2]T)(tail[0:])
				*(*[2]T)(end[2:]) = *(*[2]T)(tail[2:])
				if stride > 4 {
					*(*[2]T)(end[4:]) = *(*[2]T)(tail[4:])
					if stride > 6 {
						*(*[2]T)(end[6:]) = *(*[2]T)(tail[6:])
					}
				}
				if !yield(arrangement, nil) {
					return
				}
			}
		}
	}
}
