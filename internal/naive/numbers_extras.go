package naive

import (
	"math/big"
	"math/bits"
	"slices"
	"strings"
)

func (g Game) has(extra string) bool { return strings.Contains(g.With, extra) }

// power returns x^y, or nil if there is none or it is surely past the bound.
func power(x, y *big.Rat) *big.Rat {
	exponent := new(big.Int).Abs(y.Num())
	if !y.IsInt() || x.Sign() == 0 && y.Sign() <= 0 || exponent.BitLen() > 6 && max(x.Num().BitLen(), x.Denom().BitLen()) > 1 {
		return nil
	}
	v := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), exponent, nil), new(big.Int).Exp(x.Denom(), exponent, nil))
	if y.Sign() < 0 {
		v.Inv(v)
	}
	return v
}

// root returns √x, or nil if the rules forbid it or it changes nothing.
func (g Game) root(x *Tree) *Tree {
	if !g.has("root") || x.Value.Sign() < 0 {
		return nil
	}
	v := new(big.Rat).SetFrac(new(big.Int).Sqrt(x.Value.Num()), new(big.Int).Sqrt(x.Value.Denom()))
	if new(big.Rat).Mul(v, v).Cmp(x.Value) != 0 {
		return nil
	}
	return g.unary('r', x, v)
}

// factorial returns x!, or nil if the rules forbid it or it changes nothing.
func (g Game) factorial(x *Tree) *Tree {
	if !g.has("factorial") || !x.Value.IsInt() || x.Value.Sign() < 0 || x.Value.Num().BitLen() > 5 {
		return nil
	}
	return g.unary('!', x, new(big.Rat).SetInt(new(big.Int).MulRange(1, x.Value.Num().Int64())))
}

// negation returns −x, or nil if the rules forbid it, it changes nothing, or it undoes another.
func (g Game) negation(x *Tree) *Tree {
	if !g.Negate || x.Op == 'n' {
		return nil
	}
	t := g.unary('n', x, new(big.Rat).Neg(x.Value))
	if t != nil {
		t.Negations++
	}
	return t
}

func (g Game) unary(op byte, x *Tree, v *big.Rat) *Tree {
	if !g.allows(v) || v.Cmp(x.Value) == 0 {
		return nil
	}
	return &Tree{Op: op, Left: x, Value: v, Tiles: x.Tiles, Negations: x.Negations}
}

// numbers returns all that the tiles of a bit mask spell.
func (g Game) numbers(mask int) (numbers []*Tree) {
	var tiles []*big.Rat
	for i, tile := range g.tiles() {
		if mask>>i&1 == 1 {
			tiles = append(tiles, tile)
		}
	}
	add := func(text, value string, padded bool) {
		v, _ := new(big.Rat).SetString(value)
		if g.allows(v) && !(len(tiles) == 1 && v.Sign() == 0) {
			numbers = append(numbers, &Tree{Value: v, Tiles: len(tiles), Written: text, paddedNumber: padded})
		}
	}
	if len(tiles) == 1 {
		numbers = append(numbers, &Tree{Value: tiles[0], Tiles: 1})
		if digit := tiles[0].RatString(); g.has("recurring") && len(digit) == 1 {
			add("."+digit+"~", digit+"/9", false)
		}
	}
	spellsNothing := func(tile *big.Rat) bool { return tile.Sign() < 0 || !tile.IsInt() }
	if len(tiles) > 1 && !g.has("concat") || slices.ContainsFunc(tiles, spellsNothing) {
		return numbers
	}
	for _, order := range g.orders(tiles) {
		for point := range len(order) + 1 {
			before, after := strings.Join(order[:point], ""), strings.Join(order[point:], "")
			switch {
			case len(before) > 1 && before[0] == '0':
			case after == "" && len(order) > 1:
				add(before, before, false)
			case after != "" && g.has("decimal"):
				add(before+"."+after, before+"."+after, before == "0" || order[len(order)-1] == "0")
			}
		}
	}
	return numbers
}

// Spells reports whether the tiles can be shared out among the numbers of an expression, as the rules say.
func (g Game) Spells(numbers []*Tree) bool { return g.spells(numbers, 1<<len(g.tiles())-1, 0) }

func (g Game) spells(numbers []*Tree, free, used int) bool {
	if len(numbers) == 0 {
		return free == 0 || !g.UseAll
	}
	same := func(t *Tree) bool { return t.String() == numbers[0].String() }
	for mask := free; mask != 0; mask = (mask - 1) & free {
		fits := bits.OnesCount(uint(mask)) == numbers[0].Tiles && (!g.InOrder || mask&-mask > used)
		if fits && slices.ContainsFunc(g.numbers(mask), same) && g.spells(numbers[1:], free^mask, used|mask) {
			return true
		}
	}
	return false
}

// orders returns the tiles, as text, in every order that is allowed.
func (g Game) orders(tiles []*big.Rat) (orders [][]string) {
	if len(tiles) == 0 {
		return [][]string{nil}
	}
	for i, first := range tiles {
		if i == 0 || !g.InOrder {
			for _, rest := range g.orders(slices.Delete(slices.Clone(tiles), i, i+1)) {
				orders = append(orders, append([]string{first.RatString()}, rest...))
			}
		}
	}
	return orders
}
