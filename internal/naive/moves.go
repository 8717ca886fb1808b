package naive

import (
	"math/big"
	"math/bits"
	"slices"
)

// A Held is a number at hand, in a game that is played one step at a time.
type Held struct {
	Value  *big.Rat
	Tiles  uint // a bit for each tile that it is made of
	Result bool
}

// Before reports whether every tile of h lies before every tile of next.
func (h Held) Before(next Held) bool { return bits.Len(h.Tiles) <= bits.TrailingZeros(next.Tiles) }

// A Move is one step, or one number that is written with tiles, and what is at hand after it.
type Move struct {
	*Tree
	After []Held
}

// Start returns the tiles as they are dealt.
func (g Game) Start() (held []Held) {
	for i, tile := range g.tiles() {
		held = append(held, Held{Value: tile, Tiles: 1 << i})
	}
	return held
}

// Moves returns every legal move, for every choice among equal numbers.
func (g Game) Moves(held []Held) (moves []Move) {
	add := func(t *Tree, tiles uint) {
		// Where all tiles must be used in order, one that is passed over could never be.
		if run := tiles >> bits.TrailingZeros(tiles); t != nil && !(g.InOrder && g.UseAll && run&(run+1) != 0) {
			rest := slices.DeleteFunc(slices.Clone(held), func(h Held) bool { return h.Tiles&tiles != 0 })
			moves = append(moves, Move{t, append(rest, Held{t.Value, tiles, true})})
		}
	}
	var unused uint
	for _, x := range held {
		for _, op := range []byte("r!n") {
			add(g.Step(op, &Tree{Value: x.Value}, nil), x.Tiles)
		}
		for _, y := range held {
			for _, op := range []byte("+-*/^") {
				if x.Tiles != y.Tiles && (!g.InOrder || x.Before(y)) {
					add(g.Step(op, &Tree{Value: x.Value}, &Tree{Value: y.Value}), x.Tiles|y.Tiles)
				}
			}
		}
		if !x.Result {
			unused |= x.Tiles
		}
	}
	for tiles := unused; tiles != 0; tiles = (tiles - 1) & unused {
		for _, number := range g.numbers(int(tiles)) {
			if number.Written != "" {
				add(number, tiles)
			}
		}
	}
	return moves
}

// Reaches reports whether some moves make the target. It adds to seen each position that it has been in,
// since negations lead back to them.
func (g Game) Reaches(held []Held, target *big.Rat, seen map[string]bool) bool {
	if (len(held) == 1 || !g.UseAll) && slices.ContainsFunc(held, func(h Held) bool { return h.Value.Cmp(target) == 0 }) {
		return true
	}
	var key []byte
	for _, h := range slices.SortedFunc(slices.Values(held), func(a, b Held) int { return int(a.Tiles) - int(b.Tiles) }) {
		if key = append(key, byte(h.Tiles)); h.Result {
			key = append(key, h.Value.String()...)
		}
		key = append(key, ' ')
	}
	if seen[string(key)] {
		return false
	}
	seen[string(key)] = true
	return slices.ContainsFunc(g.Moves(held), func(m Move) bool { return g.Reaches(m.After, target, seen) })
}
