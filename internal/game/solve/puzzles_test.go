package solve

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

var effort = flag.Int("effort", 1, "run the property tests this many times longer")

// rounds scales the property tests.
func rounds(n int) int {
	if testing.Short() {
		return n / 8
	}
	return n * *effort
}

var (
	countdown = expr.Rules{Ops: expr.AllOps}
	fractions = expr.Rules{UseAll: true, Domain: expr.Rational, Ops: expr.AllOps}
)

func puzzle(rules expr.Rules, target int64, tiles ...int64) game.Puzzle {
	return game.Puzzle{Target: expr.Whole(target), Tiles: game.Wholes(tiles), Rules: rules}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomRules draws from all the rule sets with the four operators in any order.
func randomRules(r *rand.Rand) expr.Rules {
	rules := expr.Rules{UseAll: r.IntN(2) == 0, Domain: expr.Domain(min(r.IntN(5), 2)), Ops: min(expr.Ops(1+r.IntN(30)), expr.AllOps)}
	rules.Negate = rules.Domain == expr.Rational && rules.Ops.Has(expr.Add) && rules.Ops.Has(expr.Sub) && r.IntN(3) > 0
	return rules
}

// randomExtendedRules draws from the rule sets with extras or a fixed order.
func randomExtendedRules(r *rand.Rand) expr.Rules {
	rules := randomRules(r)
	rules.With = pick(r, 0, expr.AllExtras, 1<<r.IntN(6), expr.Extras(r.IntN(64)), expr.Extras(r.IntN(64)))
	rules.InOrder = rules.With == 0 || r.IntN(2) == 0
	return rules
}

// randomPuzzle draws tiles below a limit, with repeats, zeros and ones. Where the
// rules allow, a third of the puzzles have numbers that are negative or fractions.
func randomPuzzle(r *rand.Rand, rules expr.Rules, count int, limit int64) game.Puzzle {
	odd := rules.Domain == expr.Rational && r.IntN(3) == 0
	vary := func(n int64) expr.Value {
		if !odd {
			return expr.Whole(n)
		}
		return expr.Reduced(n*pick[int64](r, 1, 1, -1), pick[int64](r, 1, 1, 1, 1, 2, 3))
	}
	p := game.Puzzle{Rules: rules, Exact: r.IntN(8) == 0}
	for i := range count {
		tile := r.Int64N(limit)
		if i > 0 && r.IntN(6) == 0 {
			tile = pick(r, 0, 1, pick(r, p.Tiles...).Abs().Num+r.Int64N(2))
		}
		p.Tiles = append(p.Tiles, vary(max(tile, 1-int64(rules.Domain))))
	}
	p.Target = vary(r.Int64N(pick(r, 3, 30, 30, 1000, limit, 1<<40)) * pick[int64](r, 1, 1, 1, 1, 1, -1))
	return p
}

// wrappingPairs have a product that is 0, 1 or −1 modulo 2^32 or 2^64, or is just beside 2^63.
var wrappingPairs = [][2]int64{
	{641, 6700417}, {65536, 65536}, {65535, 65537},
	{274177, 67280421310721}, {1 << 33, 1 << 34}, {1 << 40, 1 << 24}, {1<<32 - 1, 1<<32 + 1}, {1 << 31, 1<<33 + 1},
	{153092023, 60247241209}, {1 << 31, 1 << 32}, {119537721, 77158673929},
}

// edgePuzzle draws a puzzle in which some of the tiles, with or without the target,
// multiply to just below or above a power of two that some engine relies on:
//
//   - 2^24, where float32 filters end, and 2^16, where the vector loops of the sweep do;
//   - 2^31, where expr.Apply begins to check for overflow;
//   - 2^32, where sixtile hands over, and the sweep of whole values does;
//   - 2^53, where rational hands over, as does the sweep of fractions, and extras have their bound;
//   - 2^63 and 2^64, where rational hands over again, and values overflow and wrap around;
//   - 2^126, where the walk and a fixed order refuse.
func edgePuzzle(r *rand.Rand, rules expr.Rules, count int) game.Puzzle {
	p := randomPuzzle(r, rules, count, pick[int64](r, 4, 10, 100))
	p.Target = expr.Whole(r.Int64N(pick[int64](r, 3, 30, 100)))
	numbers := []*expr.Value{&p.Target}
	for i := range p.Tiles {
		numbers = append(numbers, &p.Tiles[i])
	}
	if r.IntN(3) > 0 {
		numbers = numbers[1:]
	}
	r.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
	if len(numbers) >= 2 && r.IntN(3) == 0 {
		pair := pick(r, wrappingPairs...)
		*numbers[0], *numbers[1] = expr.Whole(pair[0]), expr.Whole(pair[1])
		return p
	}
	// The bounds count all the numbers, or the largest few, so the small ones may take their share first.
	product, large := math.Ldexp(1, pick(r, 16, 24, 31, 32, 32, 53, 53, 63, 63, 64, 126)), 1+r.IntN(len(numbers))
	for _, small := range numbers[large : large+r.IntN(len(numbers)-large+1)] {
		product /= float64(game.Height(*small))
	}
	each := int64(min(math.Pow(product, 1/float64(large)), expr.Bound-2))
	for _, number := range numbers[:large] {
		*number = expr.Whole(max(each+r.Int64N(4)-2, 1))
	}
	// A target that the large tiles make shows up an engine that loses their products.
	for range r.IntN(2) * 20 {
		if v, ok := randomResult(r, p.Tiles); ok && v.Den == 1 && v.Bounded() {
			p.Target = v
			break
		}
	}
	return p
}

func randomResult(r *rand.Rand, tiles []expr.Value) (expr.Value, bool) {
	if len(tiles) == 1 {
		return tiles[0], true
	}
	cut := 1 + r.IntN(len(tiles)-1)
	x, xOK := randomResult(r, tiles[:cut])
	y, yOK := randomResult(r, tiles[cut:])
	if !xOK || !yOK {
		return expr.Value{}, false
	}
	return expr.Apply(expr.Op(r.IntN(4)), x, y)
}
