package trees

import (
	"context"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// pollEvery is the work between looks at the context: about a millisecond.
const pollEvery = 4096

// A solution is the easiest tree of one form.
type solution struct {
	form expr.Form
	tree *expr.Node
}

// A Lister finds the distinct solutions of parts. It keeps one tree for each
// form, since a parent's form depends only on the forms of its operands.
type Lister struct {
	// TimesZero has the tiles that 0 was multiplied or divided by.
	TimesZero []Set

	ctx    context.Context
	source Source
	forms  expr.Forms
	known  map[Part][]solution
	steps  []Step // a stack, as in a Builder
	held   int
	work   int
	err    error
}

// maxCleared is the longest map that is cleared for the next hand, not replaced.
// Clearing takes as long as the map has ever been, and most hands need a few entries.
const maxCleared = 64

func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > maxCleared {
		return map[K]V{}
	}
	clear(m)
	return m
}

// Reset readies l for a hand, keeping some of its memory.
func (l *Lister) Reset(ctx context.Context, source Source, rules expr.Rules) {
	if l.forms.Len() > maxCleared {
		l.forms = expr.Forms{}
	}
	l.forms.Reset(rules)
	*l = Lister{ctx: ctx, source: source, forms: l.forms, known: emptied(l.known), steps: l.steps[:0]}
}

// Append appends the distinct solutions of a part, without the padded ones. If
// the context ends or they are too many, it returns an error with those it has.
func (l *Lister) Append(trees []*expr.Node, p Part) ([]*expr.Node, error) {
	for _, s := range l.list(p) {
		trees = append(trees, s.tree)
	}
	return trees, l.err
}

func (l *Lister) solutions(p Part) []solution {
	list, known := l.known[p]
	if !known {
		list = l.list(p)
		l.known[p] = list
	}
	return list
}

func (l *Lister) list(p Part) []solution {
	if p.Set.Size() == 1 {
		tile := l.source.Tile(p.Set)
		if p.Value != tile && p.Value != Anything {
			return nil
		}
		return []solution{{l.forms.Tile(tile), new(expr.Tile(tile))}}
	}
	start := len(l.steps)
	if p.Value != Anything {
		l.steps = l.source.AppendSteps(l.steps, p)
	} else {
		l.steps, l.TimesZero = p.Set.appendAnySteps(l.steps), append(l.TimesZero, p.Set)
	}
	var list []solution
	index := map[expr.Form]int{}
	for _, step := range l.steps[start:] {
		if l.err != nil {
			break
		}
		lefts, rights := l.solutions(step.Left), l.solutions(step.Right)
		for _, x := range lefts {
			for _, y := range rights {
				s, ok := l.join(step, x, y, p.Value)
				if !ok {
					continue
				}
				if i, seen := index[s.form]; !seen {
					index[s.form], list = len(list), append(list, solution{s.form, new(s.node)})
					l.held++
				} else if expr.Compare(&s.node, list[i].tree) < 0 {
					*list[i].tree = s.node
				}
			}
			if l.count(len(rights)); l.err != nil {
				break
			}
		}
	}
	l.steps = l.steps[:start]
	return list
}

type joined struct {
	form expr.Form
	node expr.Node
}

// join takes a step to v, unless its tree is not to be listed.
func (l *Lister) join(step Step, x, y solution, v expr.Value) (j joined, ok bool) {
	if expr.Needless(step.Op, x.tree, y.tree) {
		return j, false
	}
	if step.Right.Value == Anything {
		if v, ok = l.source.Apply(step.Op, x.tree.Value, y.tree.Value); !ok {
			return j, false
		}
	}
	if j.form, ok = l.forms.Join(step.Op, x.form, y.form, v); ok {
		j.node = expr.Join(step.Op, x.tree, y.tree, v)
	}
	return j, ok
}

func (l *Lister) count(work int) {
	switch l.work += work; {
	case l.err != nil:
	case max(l.held, l.forms.Len()) > game.MaxListed:
		l.err = game.ErrTooMany
	case l.work >= pollEvery:
		l.work, l.err = 0, l.ctx.Err()
	}
}
