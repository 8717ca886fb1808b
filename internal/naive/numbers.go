package naive

import (
	"cmp"
	"iter"
	"math/big"
	"math/bits"
	"slices"
	"strings"
)

// A Game is a hand of the numbers game with its rules.
type Game struct {
	Tiles  []int64
	UseAll bool
	Values string // "positive", "natural" or "rational"
	Ops    string

	With    string // some of "power,root,factorial,concat,decimal,recurring"
	InOrder bool
	Negate  bool

	Fractions []*big.Rat // the tiles, in place of Tiles, where they need not be whole
	Only      *big.Rat   // the one value that is a result, in place of all whole ones

	keepsInnerSigns bool // see arrangement
}

func (g Game) tiles() []*big.Rat {
	tiles := slices.Clip(g.Fractions)
	for _, tile := range g.Tiles {
		tiles = append(tiles, big.NewRat(tile, 1))
	}
	return tiles
}

// A Tree is an expression: a number if Op is 0. A root ('r'), a factorial ('!') or a negation ('n') has no Right.
type Tree struct {
	Op          byte
	Left, Right *Tree
	Value       *big.Rat
	Tiles       int
	Negations   int
	Written     string // a number that is no plain tile

	paddedNumber bool // it has a tile 0 that changes nothing
}

// String returns the tree with every operation in brackets.
func (t *Tree) String() string {
	switch t.Op {
	case 0:
		return cmp.Or(t.Written, t.Value.RatString())
	case 'r':
		return "sqrt(" + t.Left.String() + ")"
	case 'n':
		return "-(" + t.Left.String() + ")"
	case '!':
		return "(" + t.Left.String() + "!)"
	}
	return "(" + t.Left.String() + " " + string(t.Op) + " " + t.Right.String() + ")"
}

// Step returns x op y, or op x, or nil if the rules forbid it.
func (g Game) Step(op byte, x, y *Tree) *Tree {
	switch op {
	case 'r':
		return g.root(x)
	case '!':
		return g.factorial(x)
	case 'n':
		return g.negation(x)
	}
	return g.join(op, x, y)
}

// join returns x op y, or nil if the rules forbid it.
func (g Game) join(op byte, x, y *Tree) *Tree {
	if strings.IndexByte(g.Ops, op) < 0 && !(op == '^' && g.has("power")) {
		return nil
	}
	v := operate(op, x.Value, y.Value)
	if !g.allows(v) {
		return nil
	}
	return &Tree{Op: op, Left: x, Right: y, Value: v, Tiles: x.Tiles + y.Tiles, Negations: x.Negations + y.Negations}
}

func (g Game) allows(v *big.Rat) bool {
	if v == nil || g.With != "" && max(v.Num().BitLen(), v.Denom().BitLen()) > 53 {
		return false
	}
	return g.Values == "rational" || v.IsInt() && (v.Sign() > 0 || v.Sign() == 0 && g.Values == "natural")
}

func operate(op byte, x, y *big.Rat) *big.Rat {
	switch {
	case op == '+':
		return new(big.Rat).Add(x, y)
	case op == '-':
		return new(big.Rat).Sub(x, y)
	case op == '*':
		return new(big.Rat).Mul(x, y)
	case op == '^':
		return power(x, y)
	case y.Sign() == 0:
		return nil
	}
	return new(big.Rat).Quo(x, y)
}

// Trees yields every legal expression with a whole value, in every order of operands.
func (g Game) Trees() iter.Seq[*Tree] {
	return g.wholeResults(func(int, *Tree) bool { return true })
}

// Results yields, for each choice of tiles, an expression for each whole value it makes, and
// another whenever it finds one with fewer negations.
func (g Game) Results() iter.Seq[*Tree] {
	type made struct {
		tiles int
		value string
	}
	fewest := map[made]int{}
	return g.wholeResults(func(tiles int, t *Tree) bool {
		key := made{tiles, t.Value.String()}
		if negations, seen := fewest[key]; seen && negations <= t.Negations {
			return false
		}
		fewest[key] = t.Negations
		return true
	})
}

func (g Game) wholeResults(keep func(tiles int, t *Tree) bool) iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) {
		all := len(g.tiles())
		for t := range g.grow(g.join, false, keep) {
			isResult := g.Only == nil && t.Value.IsInt() || g.Only != nil && t.Value.Cmp(g.Only) == 0
			if isResult && (!g.UseAll || t.Tiles == all) && !yield(t) {
				return
			}
		}
	}
}

// Unpruned counts the expressions of a hand, legal or not, with the operands of
// each operation in one order.
func Unpruned(tiles []int64) int {
	count := 0
	join := func(op byte, x, y *Tree) *Tree { return &Tree{Op: op, Left: x, Right: y} }
	for range (Game{Tiles: tiles}).grow(join, true, func(int, *Tree) bool { return true }) {
		count++
	}
	return count
}

// grow yields the trees of every choice of tiles, given as a bit mask: all that
// join allows and keep accepts.
func (g Game) grow(join func(op byte, x, y *Tree) *Tree, oneOrder bool, keep func(int, *Tree) bool) iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) {
		trees, ops := make([][]*Tree, 1<<len(g.tiles())), "+-*/"
		if g.has("power") {
			ops += "^"
		}
		var add func(mask int, t *Tree) bool
		add = func(mask int, t *Tree) bool {
			if t == nil || !keep(mask, t) {
				return true
			}
			if mask < len(trees)-1 {
				trees[mask] = append(trees[mask], t)
			}
			return yield(t) && add(mask, g.root(t)) && add(mask, g.factorial(t)) && add(mask, g.negation(t))
		}
		for mask := 1; mask < len(trees); mask++ {
			for _, number := range g.numbers(mask) {
				if !add(mask, number) {
					return
				}
			}
			for left := (mask - 1) & mask; left != 0 && !(oneOrder && left < mask^left); left = (left - 1) & mask {
				if g.InOrder && bits.Len(uint(left)) > bits.TrailingZeros(uint(mask^left)) {
					continue
				}
				for _, x := range trees[left] {
					for _, y := range trees[mask^left] {
						for _, op := range []byte(ops) {
							if !add(mask, join(op, x, y)) {
								return
							}
						}
					}
				}
			}
		}
	}
}

// Nearest returns those of the trees that are nearest to the target, and their
// distance from it; or nil and nil.
func Nearest(trees iter.Seq[*Tree], target int64) (nearest []*Tree, distance *big.Int) {
	for t := range trees {
		d := new(big.Int).Sub(t.Value.Num(), big.NewInt(target))
		if d.Abs(d); distance == nil || d.Cmp(distance) < 0 {
			nearest, distance = nil, d
		}
		if d.Cmp(distance) == 0 {
			nearest = append(nearest, t)
		}
	}
	return nearest, distance
}
