package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// With the four operators in any order, one negation at the root is always enough. A minus
// sign moves out of a product or a quotient, and −x + y, −x − y and x − (−y) are y − x,
// −(x + y) and x + y. So the solutions with negation are those for the target without it, and
// the negatives of those for minus the target. The engines that search in full know no negation.
//
// If neither the target nor any tile is negative, even that one is never needed. A negative
// result is no nearer than its size is, and game.Puzzle.Signed shows how to make its size.

// settleNegation turns negation off in a puzzle whose engine knows none, and reports
// whether a negation at the root must then be tried.
func settleNegation(p *game.Puzzle) bool {
	if !p.Rules.Negate || p.Rules.Extended() || IsLarge(len(p.Tiles), p.Rules) {
		return false
	}
	p.Rules.Negate = false
	return p.Target.Num < 0 || p.HasNegativeTile()
}

// mirrored returns the puzzle for minus the target.
func mirrored(p *game.Puzzle) *game.Puzzle {
	mirror := *p
	mirror.Target = p.Target.Negated()
	return &mirror
}

// bestOfEitherSign is bestByEngine with a negation at the root allowed.
func bestOfEitherSign(ctx context.Context, p *game.Puzzle) (*expr.Node, error) {
	// The mirror goes first. It is most often the one with no negative number, which is the quicker.
	negated, err := bestByEngine(ctx, mirrored(p))
	if negated != nil {
		negated = new(expr.Negation(negated))
	}
	if err != nil && err != ErrNone {
		return negated, err
	}
	direct := *p
	direct.Exact = p.Exact || negated != nil && negated.Value == p.Target
	best, err := bestByEngine(ctx, &direct)
	switch {
	case negated == nil || err == game.ErrOverflow:
		return best, err
	case err == ErrNone:
		return negated, nil
	case best == nil || cmp.Or(cmp.Compare(p.Distance(negated.Value), p.Distance(best.Value)), expr.Compare(negated, best)) < 0:
		return negated, err
	}
	return best, err
}

// allOfEitherSign is allByEngine with a negation at the root allowed.
func allOfEitherSign(ctx context.Context, p *game.Puzzle) ([]*expr.Node, error) {
	best, err := bestOfEitherSign(ctx, p)
	if best == nil {
		return nil, err
	}
	// Each result is listed by itself, since one sign may come less near than the other.
	var found []*expr.Node
	for result := range p.ValuesAt(p.Distance(best.Value)) {
		exact := game.Puzzle{Target: result, Tiles: p.Tiles, Rules: p.Rules, Exact: true}
		for _, side := range [...]*game.Puzzle{&exact, mirrored(&exact)} {
			if err != nil || side != &exact && result.Num == 0 {
				break
			}
			var listed []*expr.Node
			if listed, err = allByEngine(ctx, side); err == ErrNone {
				err = nil
			}
			for _, tree := range listed {
				if side != &exact {
					tree = new(expr.Negation(tree))
				}
				found = append(found, tree)
			}
		}
	}
	if err != nil && err != ctx.Err() {
		return nil, err
	}
	rules := p.Rules
	rules.Negate = true
	return distinct(ctx, rules, slices.Insert(found, 0, best), err)
}

// distinct keeps the best tree of each solution, unless it is padded under the rules.
// It returns err, or the error of ctx if that ends meanwhile.
func distinct(ctx context.Context, rules expr.Rules, found []*expr.Node, err error) ([]*expr.Node, error) {
	var forms expr.Forms
	forms.Reset(rules)
	var kept trees.Distinct
	for i, tree := range found {
		if i >= keptInHaste && cmp.Or(err, ctx.Err()) != nil {
			return kept.Trees, ctx.Err()
		}
		if form, lean := forms.Of(tree); lean {
			kept.Offer(form.Unsigned(), tree)
		}
	}
	return kept.Trees, err
}
