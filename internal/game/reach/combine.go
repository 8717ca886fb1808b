package reach

// A chain can be regrouped, so few of a small part's values need be tried.
//
// Call a value of a part a term if every tree for it ends in × or ÷, and a factor
// if every tree ends in + or −; a lone tile is both. Take any tree, and flatten the
// chain at its root as far as swapping in other trees for its operands allows.
// The operands are then all terms, or all factors.
//
// In a sum, take out the term a with the fewest tiles: at most half of them. The
// others make x or −x, and x can be written with what adds first. So the result
// is x + a, x − a or a − x. If x is 0, that is either allowed, or the result is a
// by itself. With positive values and all tiles it is neither. There, take out a
// term that is subtracted, if there is any: if it has the larger part of the
// tiles, the result is a − x for an a that need not be a term.
//
// Every operand that stays in the chain has at least as many tiles as a. So if the others have fewer
// than twice as many, they are one operand, which is a term as well; and likewise for the factors below.
//
// In a product with no divisor, the result is x × a for the factor a with the
// fewest tiles. Otherwise take out any divisor: the rest is the result times it,
// so whole, and can be written with what multiplies first. The result is x ÷ a or
// a ÷ x, by whether the divisor has the smaller part of the tiles or the larger.
//
// Without +, a sum cannot be regrouped, and all values count as terms. So too
// without ×, for factors.

// steps says what the rules allow.
type steps struct {
	add, subtract, multiply, divide bool
	noZeroSums                      bool // values are positive, and all tiles must be used
}

// addValues gathers the values of a table up to high, which leave all other tiles unused.
func (c *accumulator) addValues(t *table, high int64) {
	for _, v := range from(t.values, c.want.low) {
		if int64(v) > high {
			break
		}
		c.put(int64(v))
	}
}

// addUnused gathers the targets that each side of some splits makes alone, if tiles may be left over.
func (s *Survey) addUnused(c *accumulator, parts ...part) {
	if s.rules.UseAll {
		return
	}
	for _, p := range parts {
		c.addValues(p.small, min(s.high, c.want.high))
		c.addValues(p.large, min(s.high, c.want.high))
	}
}

// hasTwoOperands reports whether the larger part is a single operand of its chain, and has its terms and factors listed.
func (p part) hasTwoOperands() bool { return p.large.size < 2*p.small.size && p.large.factors != nil }

// addSums gathers the values that end in + or −.
func (c *accumulator) addSums(p part) {
	small, large := p.small, p.large
	xs := large.values
	if p.hasTwoOperands() && !c.noZeroSums {
		xs = large.terms
	}
	terms := small.terms
	for ; len(terms) > 0 && c.shifts(p, int64(terms[0])); terms = terms[1:] {
		term := int64(terms[0])
		if c.add {
			c.putTable(large, term)
		}
		if c.subtract {
			c.putTable(large, -term)
			c.putTakenFrom(xs, term)
		}
	}
	if len(terms) > 0 && !c.putAllSums(xs, terms) {
		for _, term := range terms {
			c.putSums(xs, int64(term))
		}
	}
	if c.noZeroSums && c.subtract && small.size > 1 {
		for _, a := range from(small.values, c.want.low) {
			c.putTakenFrom(xs, int64(a))
		}
	}
}

// shifts reports whether a term is best added by shifting the larger part's bitmap. If the bitmap lacks some
// of the values that are needed, one pass of the vector kernel over a short list is quicker.
func (c *accumulator) shifts(p part, term int64) bool {
	if p.large.bitmap == nil || p.hasTwoOperands() || len(c.marks) == 0 {
		return false
	}
	return !c.takesVectors || c.want.high+term < p.large.covered() || len(p.large.values) > longForKernel
}

// longForKernel keeps the kernel, which passes over a whole list, to the tables of up to four tiles.
const longForKernel = 512

// addProducts gathers the values that end in × or ÷.
func (c *accumulator) addProducts(p part) {
	small, large := p.small, p.large
	xs := large.values
	if p.hasTwoOperands() { // that is, with no divisor
		xs = large.factorValues
	}
	if c.multiply && !c.putAllProducts(xs, small.factorValues) {
		for _, a := range small.factors {
			if a.value > 0 {
				c.putMultiples(xs, a.value)
			} else if c.want.low == 0 {
				c.put(0)
			}
		}
	}
	if !c.divide {
		return
	}
	c.putQuotients(large.values, small)
	if large.factors != nil {
		c.putQuotients(small.values, large)
		return
	}
	// A quotient of 0 can be left out: see Zero in package search.
	least := max(c.want.low, 1)
	if largestOf(small.values) < least || c.putAllDividends(large.values, small.values) {
		return
	}
	for _, a := range from(small.values, least) {
		for _, x := range from(large.values, 1) {
			quotient := int64(a / x)
			if quotient < least {
				break
			}
			if a%x == 0 && quotient <= c.want.high {
				c.put(quotient)
			}
		}
	}
}
