package extended

import (
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

var (
	foursRules = expr.Rules{UseAll: true, Domain: expr.Rational, Ops: expr.AllOps, With: expr.AllExtras}
	trainRules = expr.Rules{UseAll: true, Domain: expr.Rational, Ops: expr.AllOps, InOrder: true}
)

func wholes(tiles ...int64) []expr.Value { return game.Wholes(tiles) }

func BenchmarkTrain(b *testing.B) {
	for n := int64(0); b.Loop(); n = (n + 7) % 10_000 {
		Best(b.Context(), game.Puzzle{Target: expr.Whole(10), Tiles: wholes(n/1000, n/100%10, n/10%10, n%10), Rules: trainRules, Exact: true})
	}
}

func BenchmarkNearest(b *testing.B) {
	for b.Loop() {
		solvers.Get() // or its tables would be used again
		Best(b.Context(), game.Puzzle{Target: expr.Whole(987_654_321), Tiles: wholes(9, 4, 3, 8), Rules: foursRules})
	}
}
