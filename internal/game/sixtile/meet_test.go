package sixtile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// The trees are held to the walk and to internal/naive in package solve.
func TestScanFindsWhatPortableDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		p := game.Puzzle{Target: expr.Whole(1 + r.Int64N(1000)), Rules: expr.Rules{UseAll: true, Ops: expr.AllOps}}
		for range maxTiles {
			p.Tiles = append(p.Tiles, expr.Whole(1+r.Int64N([]int64{4, 10, 100, 1500}[r.IntN(4)])))
		}
		m := meet(&p)
		m.reset(false, p.Rules)
		m.try(p.Target.Num+1, p.Target.Num-1)
		for size := 2; size <= maxTiles; size++ {
			m.build(m.stage(size).tables)
			joins := m.withoutEmpty(m.stage(size))
			pairs := func(scan func(*[maxHits]hit, []join, *tables) int) (pairs [][3]int) {
				for _, h := range m.hits[:scan(&m.hits, joins, &m.tables)] {
					for x, y := range h.pairs(joins[h.join], &m.tables) {
						// The kernel lets these through unseen.
						if max(x, y) < 1<<24 {
							pairs = append(pairs, [3]int{int(h.join), int(x), int(y)})
						}
					}
				}
				return pairs
			}
			got := pairs(scan)
			for _, pair := range pairs(scanPortable) {
				if !slices.Contains(got, pair) {
					t.Fatalf("%+v: the join and values %v are missed", p, pair)
				}
			}
		}
		m.release()
	}
}

func TestTriplesAreThoseOfThePortableLoop(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var fast, plain tables
	fast.fillLanes()
	for range 20_000 {
		a, b := 1+r.Uint32N([]uint32{3, 12, 100, 1600}[r.IntN(4)]), 1+r.Uint32N([]uint32{3, 12, 100}[r.IntN(3)])
		a, b = min(a, b), max(a, b)
		// The third leaf is small, or a multiple of the others, or where the kernel gives way.
		c := []uint32{1 + r.Uint32N(12), a * b * (1 + r.Uint32N(9)), 1<<24/(b+1) - 2 + r.Uint32N(3), (1<<24/b + r.Uint32N(9)) / a * a}[r.IntN(4)]
		if (uint64(a)+1)*(uint64(b)+1)*(uint64(c)+1) >= 1<<32 { // meet refuses these
			continue
		}
		number, limit := uint8(r.IntN(64)), []uint32{1, 1 + r.Uint32N(3000), a * b * c, 1<<32 - 1}[r.IntN(4)]
		for _, c := range [...]uint32{c, c/2 + 1} { // as for the two sides of a target
			addTriple(&fast, number, a, b, c, limit)
			addTriplePortable(&plain, number, a, b, c, limit)
		}
		got, want := slices.Sorted(slices.Values(fast.at(number))), slices.Sorted(slices.Values(plain.at(number)))
		if !slices.Equal(got, want) || fast.filter != plain.filter {
			t.Fatalf("%d, %d and %d up to %d:\n got %v\nwant %v", a, b, c, limit, got, want)
		}
		for _, v := range want {
			fast.filter[slot(v)], plain.filter[slot(v)] = 0, 0
		}
		fast.lengths[number], plain.lengths[number] = 0, 0
	}
}
