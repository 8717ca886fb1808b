package reach

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/game/saturate"
	"github.com/reckon/reckon/internal/game/trees"
)

// The sweep over fractions is a forward search in which nothing is sorted or
// reduced. Sets that lack two tiles or more have tables. The last step, or the
// last two if the very last takes a lone tile, are one homography, which is
// applied to a whole table at once.
//
// Numerators and denominators are whole numbers held in floats, for the sake of
// vector division. Nothing is approximate. The bound of game.Height
// holds without reducing, so all are below 2^53 and no sum or product is rounded.
// A quotient n ÷ d that is not whole is at least 1/d from any whole number, and is
// rounded by less than n/d × 2^−53, so it does not become one.

// maxFractionTiles is the largest hand that is swept. Each tile more takes twenty
// times as long, and whole values leave such hands few targets to search for.
const maxFractionTiles = 7

// fractions lists values. If 0 is among them, it is the first.
type fractions struct{ nums, dens []float64 }

func (f fractions) from(i int) fractions { return fractions{f.nums[i:], f.dens[i:]} }

// A homography takes p/q to (α·p + β·q) / (γ·p + δ·q).
type homography struct{ α, β, γ, δ float64 }

func (h homography) of(p, q float64) (num, den float64) { return h.α*p + h.β*q, h.γ*p + h.δ*q }

func (h homography) then(next homography) homography {
	α, γ := next.of(h.α, h.γ)
	β, δ := next.of(h.β, h.δ)
	return homography{α, β, γ, δ}
}

// A step is what one operator and one operand a do to x.
type step struct {
	homography
	chain  expr.Op // Add or Mul
	invert bool    // it is a ÷ x
}

// operands returns the xs that the step can take.
func (s step) operands(xs fractions) fractions {
	if s.invert && len(xs.nums) > 0 && xs.nums[0] == 0 {
		return xs.from(1)
	}
	return xs
}

// A fractionSweep is the working memory for one hand.
type fractionSweep struct {
	rules  expr.Rules
	signed bool // if not, every step drops its sign: see game.Puzzle.Signed

	first  [1 << maxFractionTiles]uint
	tables [1 << maxFractionTiles]fractions
	recent []int32 // where in a table a value with some hash was last put
}

// sweepsFractions reports whether a hand needs the sweep, and is of a size for it.
func (s *Survey) sweepsFractions(hand hands.Hand) bool {
	if !s.needsFractions {
		return false
	}
	height := int64(1)
	for _, kind := range hand {
		height = saturate.Mul(height, s.pool.Kinds[kind]+1)
	}
	return 4 <= len(hand) && len(hand) <= maxFractionTiles && height < 1<<53
}

// sweep marks all the targets that the sorted tiles make.
func (s *fractionSweep) sweep(ctx context.Context, tiles []int64, rules expr.Rules, c *accumulator) {
	s.rules, s.signed = rules, rules.Ops.Has(expr.Sub) && (c.want.low < 0 || !rules.Ops.Has(expr.Add))
	mark := func(xs fractions, h homography) { markWhole(c.cells, c.stamp, float64(c.origin), xs, &h, s.signed) }
	trees.FillFirst(s.first[:], tiles)
	all := uint(1)<<len(tiles) - 1
	for set := range all {
		if set != 0 && s.first[set] == set && bits.OnesCount(set) <= len(tiles)-2 {
			if s.build(set, tiles); !rules.UseAll {
				mark(s.tables[set], homography{α: 1, δ: 1})
			}
		}
	}
	for small, large := range trees.Splits(s.first[:], all) {
		if !c.narrow() || ctx.Err() != nil {
			return
		}
		if bits.OnesCount(small) > 1 {
			for last := range s.steps(small) {
				mark(last.operands(s.tables[large]), last.homography)
			}
			continue
		}
		var room [6]step
		lasts := slices.AppendSeq(room[:0], s.steps(small))
		for inner, rest := range trees.Splits(s.first[:], large) {
			for before := range s.steps(inner) {
				xs := before.operands(s.tables[rest])
				if !rules.UseAll {
					mark(xs, before.homography)
				}
				for _, last := range lasts {
					// Two steps of a chain are one step with both operands joined, if the chain can be regrouped.
					if last.chain != before.chain || !rules.Ops.Has(last.chain) {
						mark(xs, before.then(last.homography))
					}
				}
			}
		}
	}
	c.pack()
}

// steps yields the steps whose operand is a value of a set.
func (s *fractionSweep) steps(set uint) iter.Seq[step] {
	return func(yield func(step) bool) {
		ops, t := s.rules.Ops, s.tables[set]
		for i, n := range t.nums {
			d := t.dens[i]
			if ops.Has(expr.Add) && !yield(step{homography{d, n, 0, d}, expr.Add, false}) ||
				ops.Has(expr.Sub) && !yield(step{homography{d, -n, 0, d}, expr.Add, false}) ||
				s.signed && !yield(step{homography{-d, n, 0, d}, expr.Add, false}) ||
				ops.Has(expr.Mul) && !yield(step{homography{n, 0, 0, d}, expr.Mul, false}) ||
				ops.Has(expr.Div) && n != 0 && !yield(step{homography{d, 0, 0, n}, expr.Mul, false}) ||
				ops.Has(expr.Div) && !yield(step{homography{0, n, d, 0}, expr.Mul, true}) {
				return
			}
		}
	}
}

// build makes the table of a set. A few repeats get through, which only cost time.
func (s *fractionSweep) build(set uint, tiles []int64) {
	t := &s.tables[set]
	if set&(set-1) == 0 {
		t.nums, t.dens = append(t.nums[:0], float64(tiles[bits.TrailingZeros(set)])), append(t.dens[:0], 1)
		return
	}
	width := 3*bits.OnesCount(set) + 1 // a few slots for each value
	s.recent = slices.Grow(s.recent[:0], 1<<width)[:1<<width]
	nums, dens, zero := t.nums[:0], t.dens[:0], false
	for small, large := range trees.Splits(s.first[:], set) {
		for step := range s.steps(small) {
			xs := step.operands(s.tables[large])
			for i, p := range xs.nums {
				num, den := step.of(p, xs.dens[i])
				if !s.signed {
					num = math.Abs(num)
				}
				at := &s.recent[math.Float64bits(num/den)*0x9e3779b97f4a7c15>>((64-width)&63)]
				switch {
				case num == 0:
					zero = true
				case int(*at) >= len(nums) || !sameFraction(nums[*at], dens[*at], num, den):
					*at, nums, dens = int32(len(nums)), append(nums, num), append(dens, den)
				}
			}
		}
	}
	if zero {
		nums, dens = slices.Insert(nums, 0, 0), slices.Insert(dens, 0, 1)
	}
	*t = fractions{nums, dens}
}

// sameFraction compares the cross products, which are below 2^106, by their
// leading bits as floats and by their low 64 bits as integers.
func sameFraction(p, q, n, d float64) bool {
	return p*d == n*q && int64(p)*int64(d) == int64(n)*int64(q)
}

// markWholePortable sets the cell of each h(x) that is whole, or of its size if
// not signed. All else goes to the last cell.
func markWholePortable(cells []uint8, stamp uint8, origin float64, xs fractions, h *homography, signed bool) {
	for i, p := range xs.nums {
		num, den := h.of(p, xs.dens[i])
		v := num / den
		if !signed {
			v = math.Abs(v)
		}
		if at := v - origin; v == math.Trunc(v) && at >= 0 && at < float64(len(cells)) {
			cells[int(at)] = stamp
		}
	}
}
