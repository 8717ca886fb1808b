package trees

import "github.com/reckon/reckon/internal/game/expr"

// A Distinct keeps the best tree of each form that it is offered. The zero Distinct is ready to use.
type Distinct struct {
	Trees []*expr.Node
	index map[expr.Form]int
}

// Offer keeps a tree if it is the first or the best of its form.
func (d *Distinct) Offer(form expr.Form, tree *expr.Node) {
	if i, seen := d.index[form]; seen {
		d.Trees[i] = Better(d.Trees[i], tree)
		return
	}
	if d.index == nil {
		d.index = map[expr.Form]int{}
	}
	d.index[form], d.Trees = len(d.Trees), append(d.Trees, tree)
}
