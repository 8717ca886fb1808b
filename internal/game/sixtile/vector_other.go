//go:build !amd64 || purego

package sixtile

func scan(hits *[maxHits]hit, joins []join, t *tables) int { return scanPortable(hits, joins, t) }

func addTriple(t *tables, number uint8, a, b, c, limit uint32) {
	addTriplePortable(t, number, a, b, c, limit)
}
