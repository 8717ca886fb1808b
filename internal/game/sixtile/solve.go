package sixtile

import (
	"context"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// MaxTiles returns the most tiles that this package takes under some rules. It takes natural
// values too if tiles may be left over, since a tree for more than 0 is shorter without its zeros.
func MaxTiles(rules expr.Rules) int {
	asIfPositive := rules.Domain == expr.Positive || rules.Domain == expr.Natural && !rules.UseAll
	if !asIfPositive || rules.Ops != expr.AllOps || rules.Extended() {
		return 0
	}
	return maxTiles
}

// Best returns the best tree. It hands over a puzzle whose numbers are too large,
// or whose nearest result is too far from the target.
func Best(_ context.Context, p game.Puzzle) (*expr.Node, error) {
	m := meet(&p)
	if m == nil {
		return nil, game.ErrHandOver
	}
	defer m.release()
	m.reset(false, p.Rules)
	switch m.search(p.Target.Num, p.Exact); {
	case !m.found && p.Exact:
		return nil, game.ErrNone
	case !m.found, p.Rules.Domain == expr.Natural && p.Distance(m.best.Value) >= p.Target.Num: // 0 may be as near
		return nil, game.ErrHandOver
	}
	return m.best.Clone(), nil
}

// All returns the distinct solutions in no order. It hands over what Best does, and
// natural values, since their listings include steps with a 0.
func All(_ context.Context, p game.Puzzle) (all []*expr.Node, err error) {
	if p.Rules.Domain != expr.Positive {
		return nil, game.ErrHandOver
	}
	m := meet(&p)
	if m == nil {
		return nil, game.ErrHandOver
	}
	defer m.release()
	m.reset(true, p.Rules)
	if m.search(p.Target.Num, p.Exact); !m.found && !p.Exact {
		return nil, game.ErrHandOver
	}
	for _, tree := range m.distinct {
		all = append(all, tree.Clone())
	}
	return all, nil
}
