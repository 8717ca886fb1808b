package search

import (
	"context"
	"strconv"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// Classic returns a line such as "952 = ((100 + 3) x ((75 x 6) / 50)) + 25" for
// every tree that is as near to the target as best, fewest tiles first. The
// larger operand is on the left, and nothing is multiplied or divided by 1. It
// is for the default rules.
func Classic(ctx context.Context, p game.Puzzle, best *expr.Node) ([]string, error) {
	var lines []string
	w, roots := rootsAt(ctx, &p, p.Distance(best.Value), int(best.Tiles))
	c := &classicLister{walker: w, known: map[trees.Part][]string{}}
	for _, root := range roots {
		for _, text := range c.texts(root) {
			if root.Set.Size() > 1 {
				text = text[1 : len(text)-1]
			}
			lines = append(lines, root.Value.String()+" = "+text)
		}
		switch {
		case c.cancelled:
			return nil, ctx.Err()
		case c.held > game.MaxListed:
			return nil, game.ErrTooMany
		}
	}
	return lines, nil
}

type classicLister struct {
	*walker
	known map[trees.Part][]string
	held  int
}

// texts returns the trees of a part, each in brackets unless it is a tile.
func (c *classicLister) texts(p trees.Part) []string {
	if list, known := c.known[p]; known {
		return list
	}
	var list []string
	if p.Set.Size() == 1 && c.Tile(p.Set) == p.Value {
		list = append(list, strconv.FormatInt(p.Value.Num, 10))
	}
	seen := map[trees.Step]bool{}
	for step := range c.lastSteps(p) {
		l, r := step.Left, step.Right
		if l.Value.Num < r.Value.Num || l.Value == r.Value && l.Set < r.Set {
			step.Left, step.Right = r, l
		}
		if seen[step] || step.Op >= expr.Mul && step.Right.Value.Num == 1 {
			continue
		}
		seen[step] = true
		sign := " " + "+-x/"[step.Op:step.Op+1] + " "
		for i, x := range c.texts(step.Left) {
			rights := c.texts(step.Right)
			if step.Left == step.Right {
				rights = rights[:i+1]
			}
			for _, y := range rights {
				list = append(list, "("+x+sign+y+")")
			}
			c.held += len(rights)
			if c.count(len(rights)); c.cancelled || c.held > game.MaxListed {
				return nil
			}
		}
	}
	c.known[p] = list
	return list
}
