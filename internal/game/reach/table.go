package reach

// A table holds what some tiles make, as far as it can matter to the survey.
//
// If tiles may be left over, it need not list a value that fewer of its tiles make: a solution
// with the fewest tiles has no such value, or it could do with fewer still.
type table struct {
	size   int
	values []uint32
	// If the low values are dense, bitmap holds values[:inBitmap] too, with a spare word at each end. The bitmap
	// also holds what fewer of the tiles make. That closes gaps sooner, and a shift costs the same.
	bitmap   bitmap
	inBitmap int
	// terms and factors (see combine.go) are not nil in a table that can be the smaller part.
	terms, factorValues []uint32
	factors             []factor
}

// covered returns the first value that is past the bitmap.
func (t *table) covered() int64 { return max(int64(len(t.bitmap)-2)*64, 0) }

// addBitmap makes a bitmap of the values up to high and of those of some other tables,
// unless it would have more words than values.
func (t *table) addBitmap(high int64, others []part) {
	words := high/64 + 1
	count := len(t.values) - len(from(t.values, words*64))
	if int64(count+2*len(others)) < words {
		return
	}
	t.bitmap, t.inBitmap = make(bitmap, words+2), count
	t.bitmap.addValues(t.values)
	t.bitmap.addTables(others)
}

// addTables adds the values of some parts to the bitmap of a table. It may skip values above the highest target.
func (b bitmap) addTables(parts []part) {
	for _, p := range parts {
		b.addValues(p.small.values)
		if p.large.bitmap == nil {
			b.addValues(p.large.values)
		}
		for i, word := range p.large.bitmap[:min(len(p.large.bitmap), len(b)-1)] {
			b[i] |= word
		}
	}
}

// addValues adds rising values to the bitmap of a table, as far as that goes.
func (b bitmap) addValues(values []uint32) {
	words := b[1 : len(b)-1]
	for _, v := range values {
		if int(v>>6) >= len(words) {
			break
		}
		words[v>>6] |= 1 << (v & 63)
	}
}
