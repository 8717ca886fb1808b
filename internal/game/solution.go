package game

import "github.com/reckon/reckon/internal/game/expr"

// A Solution is a way to a result. The zero Solution is none.
type Solution struct {
	Tree    *expr.Node
	InOrder bool // its terms may not be moved
}

// Solution returns a tree as a solution of the puzzle. A nil tree gives none.
func (p *Puzzle) Solution(tree *expr.Node) Solution {
	return Solution{tree, tree != nil && p.Rules.InOrder}
}

// Shown returns the tree as it is printed, which is nil for no solution.
func (s Solution) Shown() *expr.Node {
	if s.Tree == nil || s.InOrder {
		return s.Tree
	}
	return s.Tree.LargeFirst()
}

// Fold groups the solutions that differ only in their spare tiles, and keeps their
// order. treeOf may return nil.
func Fold[S any](solutions []S, treeOf func(S) *expr.Node) (groups [][]S) {
	index := map[string]int{}
	for _, s := range solutions {
		var core string
		if tree := treeOf(s); tree != nil {
			core = tree.Core()
		}
		i, seen := index[core]
		if !seen {
			i, index[core], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}
