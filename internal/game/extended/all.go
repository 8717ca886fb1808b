package extended

import (
	"context"
	"math"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// All returns the distinct solutions at the least distance, without the padded
// ones, in no order. If ctx ends first, it returns ctx's error and those it has.
func All(ctx context.Context, puzzle game.Puzzle) ([]*expr.Node, error) {
	p := &puzzle
	s := newSolver(ctx, p)
	defer s.release()
	found, err := s.nearest(p)
	if err != nil {
		return nil, err
	}
	l := s.newLister(p, found)
	// Two sets may have a form in common: 0 × 2 and 2 × 0, from 0 2 0 in order.
	var listed trees.Distinct
	for _, near := range l.roots {
		if !s.makes(near) {
			continue
		}
		solutions := l.solutions(near)
		if l.full() {
			return nil, game.ErrTooMany
		}
		for _, solution := range solutions {
			if p.Rules.Negate { // a solution and its negative are as near only to 0, where one of them is enough
				solution.form = solution.form.Unsigned()
			}
			listed.Offer(solution.form, solution.tree)
		}
	}
	all := listed.Trees
	switch {
	case l.timesZero && p.Rules.With == 0 && p.Ceiling() == math.MaxInt64:
		return nil, game.ErrTimesZero
	case !s.stopped:
		return all, nil
	case all == nil:
		if tree := s.bestSoFar(p, found); tree != nil {
			all = append(all, tree)
		}
	}
	return all, ctx.Err()
}

// A solution is the easiest tree of one form.
type solution struct {
	form expr.Form
	candidate
}

// A lister finds the distinct solutions of parts.
type lister struct {
	*solver
	roots     []part
	forms     expr.Forms
	known     map[part][]solution
	listed    int
	estimated bool
	tooMany   bool // by the estimate
	timesZero bool // some step was 0 × anything, or 0 ÷ anything
}

// newLister returns a lister of the solutions that are as near as found.
func (s *solver) newLister(p *game.Puzzle, found part) *lister {
	l := &lister{solver: s, roots: s.equallyNear(p, found), known: map[part][]solution{}}
	// Forms knows nothing of order, so its idea of what could be left out does not hold there.
	rules := p.Rules
	rules.UseAll = rules.UseAll || rules.InOrder
	l.forms.Reset(rules)
	return l
}

// full reports whether the listing has passed its limit, or looks sure to.
func (l *lister) full() bool {
	if l.listed >= estimateFrom && !l.estimated {
		const surelyTooMany = mostOverestimate * game.MaxListed
		l.estimated, l.tooMany = true, l.estimate(l.roots, surelyTooMany) > surelyTooMany
	}
	return l.tooMany || max(l.listed, l.forms.Len()) > game.MaxListed
}

// A listing holds the solutions of one part.
type listing struct {
	solutions []solution
	index     map[expr.Form]int
}

func (l *lister) add(to *listing, form expr.Form, tree expr.Node, needless bool) {
	i, seen := to.index[form]
	if !seen {
		i = len(to.solutions)
		to.index[form], to.solutions = i, append(to.solutions, solution{form: form})
		l.listed++
	}
	to.solutions[i].offer(tree, needless)
}

// solutions returns those of a part that is known to make its value.
func (l *lister) solutions(p part) []solution {
	if list, known := l.known[p]; known {
		return list
	}
	own := l.unnegated(p)
	if l.rules.Negate && p.value.Num != 0 {
		// The part with the other sign has the same solutions, and a negation turns each into the other.
		opposite := part{p.set, p.value.Negated()}
		other := l.unnegated(opposite)
		mine, theirs := slices.Clone(own.solutions), other.solutions
		for _, s := range theirs {
			l.add(&own, s.form.Negated(), expr.Negation(s.tree), s.needless)
		}
		for _, s := range mine {
			l.add(&other, s.form.Negated(), expr.Negation(s.tree), s.needless)
		}
		l.known[opposite] = other.solutions
	}
	l.known[p] = own.solutions
	return own.solutions
}

// unnegated lists the solutions of a part by the trees whose last step is no negation.
func (l *lister) unnegated(p part) listing {
	list := listing{index: map[expr.Form]int{}}
	for i := range p.set.written {
		if number := &p.set.written[i]; number.Value == p.value && (l.rules.UseAll || !number.padded) {
			l.add(&list, l.forms.Atom(&number.Node, expr.Form{}, expr.Form{}), number.Node, false)
		}
	}
	l.ways(p, forTrees, math.MaxInt, func(w way) bool {
		if !l.makes(w.large) {
			return true
		}
		l.timesZero = l.timesZero || w.op >= expr.Mul && w.small.value == expr.Whole(0)
		smalls := []solution{{}} // a root or factorial has no second operand
		if w.small.set != nil {
			smalls = l.solutions(w.small)
		}
		for _, x := range l.solutions(w.large) {
			for _, a := range smalls {
				if w.negatesBase(a.tree, x.tree) {
					continue
				}
				tree, needless := l.join(w.move, a.tree, x.tree, p.value)
				if form, lean := l.formOf(&tree, w.move, a.form, x.form); lean {
					l.add(&list, form, tree, needless)
				}
			}
			if !l.spend(len(smalls)) || l.full() {
				return false
			}
		}
		return !l.full()
	})
	return list
}

// formOf returns the form of a move's tree, or false if its last step pads it.
func (l *lister) formOf(tree *expr.Node, m move, small, large expr.Form) (expr.Form, bool) {
	left, right := large, small
	if m.smallLeft {
		left, right = small, large
	}
	if m.op > expr.Div {
		return l.forms.Atom(tree, left, right), l.rules.UseAll || l.stored(tree.Value) != l.stored(tree.Left.Value)
	}
	form, lean := l.forms.Join(m.op, left, right, tree.Value)
	return form, lean && (l.rules.UseAll || !l.rules.InOrder || !l.paddedInOrder(tree))
}

// paddedInOrder reports whether some terms of a tree's last chain cancel, and the
// rest can be written in their order.
func (l *lister) paddedInOrder(tree *expr.Node) bool {
	terms := tree.AppendTerms(nil)
	chain := terms[0].Op &^ 1
	var struck, rest []expr.Term
	for kept := 1; kept < 1<<len(terms)-1; kept++ {
		struck, rest = struck[:0], rest[:0]
		for i, t := range terms {
			if kept>>i&1 != 0 {
				rest = append(rest, t)
			} else {
				struck = append(struck, t)
			}
		}
		leads := rest[0].Op == chain || chain == expr.Add && l.rules.Negate
		if v, ok := total(struck, chain); ok && l.stored(v) == chain.Neutral() && leads && l.writable(rest, chain) {
			return true
		}
	}
	return false
}

// total returns the value of some terms of a chain, were they put in brackets.
func total(terms []expr.Term, chain expr.Op) (expr.Value, bool) {
	v, ok := terms[0].Value, true
	for i := 1; i < len(terms) && ok; i++ {
		v, ok = expr.Apply(chain+(terms[i].Op^terms[0].Op), v, terms[i].Value)
	}
	return v, ok
}

// writable reports whether some brackets make terms legal in their order.
func (l *lister) writable(terms []expr.Term, chain expr.Op) bool {
	if v, ok := total(terms, chain); !ok || !l.allows(v) {
		return false
	}
	for i := len(terms) - 1; i > 0; i-- {
		if l.rules.Allows(chain+(terms[i].Op^terms[0].Op)) && l.writable(terms[:i], chain) && l.writable(terms[i:], chain) {
			return true
		}
	}
	return len(terms) == 1
}
