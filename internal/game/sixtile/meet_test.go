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
