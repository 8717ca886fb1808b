//go:build !purego

package sixtile

import "golang.org/x/sys/cpu"

func scan(hits *[maxHits]hit, joins []join, t *tables) int {
	if cpu.X86.HasAVX2 {
		return scanAVX2(hits, joins, t)
	}
	return scanPortable(hits, joins, t)
}

// scanAVX2 finds every pair that scanPortable does, and perhaps more. It divides
// in floats, which is exact below 2^24, and lets all larger values through.
//
//go:noescape
func scanAVX2(hits *[maxHits]hit, joins []join, t *tables) int

func addTriple(t *tables, number uint8, a, b, c, limit uint32) {
	if cpu.X86.HasAVX2 && (uint64(max(a, b))+1)*(uint64(max(b, c))+1) <= 1<<24 {
		addTripleAVX2(t, number, a, b, c, limit)
	} else {
		addTriplePortable(t, number, a, b, c, limit)
	}
}

// addTripleAVX2 adds the values that addTriplePortable does, in another order. It divides in
// floats, so the sum and the product of any two leaves must be below 2^24. The limit is not 0.
//
//go:noescape
func addTripleAVX2(t *tables, number uint8, a, b, c, limit uint32)
