package search

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/progress"
)

// parallelFrom is the size of set from which a search takes long enough, a
// millisecond or so in BenchmarkNearest, to pay for goroutines.
const parallelFrom = 7

// exactFrom is the size of set from which the target itself is sought first, in all
// the sets that are left. Few factors divide one number, so in BenchmarkNearest/eleven
// that takes an eighth of the time of a window. Smaller sets take little either way.
const exactFrom = 10

// A rank orders results: twice the distance, plus one above the target. The
// results up to any rank form a window.
type rank int64

// A task is one split of one set. Tasks are numbered, smaller sets first, and of
// two equal results the one from the lower number wins. So the outcome is that
// of one walker taking the tasks in order, however many there are.
type task struct {
	set set
	cut split
}

// A find is a result, with the way to it.
type find struct {
	rank   rank
	task   int
	result expr.Value
	path   []frame
	x      expr.Value // the value that the last frame's set makes
}

// An incumbent is the result nearest to a target so far. Walkers share it.
type incumbent struct {
	target   int64
	numbered int  // the tasks of smaller sizes
	worst    rank // the worst rank that is of interest at this size

	mu   sync.Mutex
	best atomic.Pointer[find]
}

// nearest returns the result nearest to the target, within a distance, made with
// the fewest tiles; or nil. If the context ends, it returns the best so far.
func (w *walker) nearest(target, distance int64) *find {
	r, walkers := &incumbent{target: target, worst: rank(2*distance + 1)}, []*walker{w}
	meter := progress.Start(w.ctx, w.work())
	for size := w.leastTiles; size <= len(w.tiles) && r.worst >= 0 && !w.cancelled; size++ {
		for size >= parallelFrom && len(walkers) < runtime.GOMAXPROCS(0) {
			walkers = append(walkers, w.newWalker())
		}
		// There must be a result already, to give if the context ends meanwhile.
		if size == exactFrom && r.best.Load() != nil {
			exact := &incumbent{target: target}
			for size := size; size <= len(w.tiles) && !w.cancelled; size++ {
				if exact.improve(walkers, size, func(int64) {}); exact.best.Load() != nil {
					return exact.best.Load()
				}
			}
		}
		r.improve(walkers, size, meter.Add)
	}
	return r.best.Load()
}

// improve searches the sets of a size. If any walker is cancelled, so is the first.
func (r *incumbent) improve(walkers []*walker, size int, done func(work int64)) {
	w := walkers[0]
	tasks, goals := w.tasks(size), make([]taskGoal, len(walkers))
	// The walkers look at the context themselves, and only now and then: a short
	// search finds its answer even if the context has ended.
	_ = parallel.Tasks(context.WithoutCancel(w.ctx), len(walkers), len(tasks), func(worker, i int) {
		if !walkers[worker].cancelled {
			goals[worker] = taskGoal{r, r.numbered + i}
			goals[worker].do(walkers[worker], tasks[i])
			done(tasks[i].work())
		}
	})
	w.cancelled = slices.ContainsFunc(walkers, func(w *walker) bool { return w.cancelled })
	r.numbered += len(tasks)
	if best := r.best.Load(); best != nil {
		r.worst = best.rank&^1 - 1 // with more tiles, only a shorter distance counts
	}
}

func (h *hand) tasks(size int) []task {
	var tasks []task
	for _, s := range h.bySize[size] {
		if size == 1 {
			tasks = append(tasks, task{set: s})
		}
		for _, cut := range h.valueSplits(s) {
			tasks = append(tasks, task{s, cut})
		}
	}
	return tasks
}

// work guesses a task's share of the time, for progress reports: a tile in the
// larger part costs more than one in the smaller.
func (t task) work() int64 { return 1 << (3*t.cut.large.size() + 2*t.cut.small.size()) }

func (h *hand) work() int64 {
	var total int64
	for size := max(h.leastTiles, parallelFrom); size <= len(h.tiles); size++ {
		for _, t := range h.tasks(size) {
			total += t.work()
		}
	}
	return total
}

// A taskGoal is to better the incumbent within one task.
type taskGoal struct {
	*incumbent
	task int
}

func (r *taskGoal) do(w *walker, t task) {
	w.begin(r, t.set, r.window(w.hand))
	switch {
	case w.frames[0].empty():
	case t.set.size() == 1:
		w.ask(0)
	default:
		w.cut(0, t.cut)
	}
}

// bound returns the worst rank that would still make this task the winner.
func (r *taskGoal) bound() rank {
	switch best := r.best.Load(); {
	case best == nil:
		return r.worst
	case r.task < best.task:
		return best.rank
	default:
		return min(r.worst, best.rank-1)
	}
}

func (r *taskGoal) window(h *hand) window {
	bound := int64(r.bound())
	if bound < 0 {
		return emptyWindow
	}
	return h.around(expr.Whole(r.target-bound/2), expr.Whole(r.target+(bound-1)/2))
}

func (r *taskGoal) poll(w *walker) { w.narrow(r.window(w.hand)) }

func (r *taskGoal) offer(w *walker, result expr.Value, depth int, x expr.Value) {
	if result.Den != 1 {
		return
	}
	rank := rank(2 * (r.target - result.Num))
	if rank < 0 {
		rank = 1 - rank
	}
	r.mu.Lock()
	if rank <= r.bound() {
		r.best.Store(&find{rank, r.task, result, append([]frame(nil), w.frames[:depth+1]...), x})
	}
	r.mu.Unlock()
	r.poll(w)
}
