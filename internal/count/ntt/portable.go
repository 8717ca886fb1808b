package ntt

import "math/bits"

// portable is the set of kernels for any processor: Montgomery's arithmetic in
// 64-bit integers. A constant c is stored as c·2^64 mod p.
//
// Primes of 49 bits leave room to put off reductions. Loaded values and
// constants are below 2p, and a forward level adds at most 2p, so no value
// passes 54p < 2^55, and even the product of two is below the p·2^64 that mul
// allows. The inverse passes take and give values below 4p. At the root they may be below 6p,
// as those of narrow are, and come out below 12p, which garner takes.
type portable struct{ scalarCarry }

// mul returns a·b/2^64 modulo p, in (0, 2p). It needs a·b < p·2^64 and
// inverse = 1/p mod 2^64.
func mul(a, b, p, inverse uint64) uint64 {
	high, low := bits.Mul64(a, b)
	excess, _ := bits.Mul64(low*inverse, p)
	return high - excess + p
}

// shrink brings x < 2^63 below 2p. It works because p is within 2^35 of 2^49.
func shrink(x, p uint64) uint64 { return x - x>>primeBits*p }

func (portable) constant(m *modulus, c uint64) uint64 { return bits.Rem64(c, 0, m.p) }

func (portable) scale(m *modulus, dst, src []uint64, c uint64) {
	for i, x := range src {
		dst[i] = mul(x, c, m.p, m.inverse)
	}
}

func (portable) productShift(int) uint64 { return 64 }

func (portable) load(m *modulus, low, high, limbs []uint64) {
	low, high = low[:len(limbs)], high[:len(limbs)]
	for i, limb := range limbs {
		x := shrink(limb, m.p)
		low[i], high[i] = x, x
	}
}

func (portable) multiply(c *convolution, p pass, buffer *workspace) {
	c.byValues(p, buffer, multiplyValues)
}

func multiplyValues(m *modulus, x, y []uint64) {
	p, inverse := m.p, m.inverse
	for i, b := range y[:len(x)] {
		x[i] = mul(x[i], b, p, inverse)
	}
}

func (portable) forward2(m *modulus, x []uint64, stride, width int, w []uint64) {
	p, inverse := m.p, m.inverse
	for node, w := range w {
		low, high := x[2*node*stride:][:width], x[(2*node+1)*stride:][:width]
		for i, a := range low {
			b := mul(high[i], w, p, inverse)
			low[i], high[i] = a+b, a+2*p-b
		}
	}
}

func (portable) inverse2(m *modulus, x []uint64, stride, width int, _ []uint64) {
	p, low, high := m.p, x[:width], x[stride:][:width]
	for i, a := range low {
		low[i], high[i] = a+high[i], a+6*p-high[i]
	}
}

func (portable) forward4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	p, inverse := m.p, m.inverse
	for node, w := range w {
		u, v := next[2*node], next[2*node+1]
		for i := 4 * node * stride; i < 4*node*stride+width; i++ {
			x0, x2 := x[i], mul(x[i+2*stride], w, p, inverse)
			x1, x3 := x[i+stride], mul(x[i+3*stride], w, p, inverse)
			x0, x2 = x0+x2, x0+2*p-x2
			x1, x3 = mul(x1+x3, u, p, inverse), mul(x1+2*p-x3, v, p, inverse)
			x[i], x[i+stride], x[i+2*stride], x[i+3*stride] = x0+x1, x0+2*p-x1, x2+x3, x2+2*p-x3
		}
	}
}

func (portable) inverse4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	p, inverse := m.p, m.inverse
	for node, w := range w {
		u, v := next[2*node], next[2*node+1]
		for i := 4 * node * stride; i < 4*node*stride+width; i++ {
			x0, x1, x2, x3 := x[i], x[i+stride], x[i+2*stride], x[i+3*stride]
			x0, x1 = x0+x1, mul(x0+4*p-x1, u, p, inverse)
			x2, x3 = x2+x3, mul(x2+4*p-x3, v, p, inverse)
			x[i], x[i+2*stride] = shrink(x0+x2, p), mul(x0+8*p-x2, w, p, inverse)
			x[i+stride], x[i+3*stride] = x1+x3, mul(x1+2*p-x3, w, p, inverse)
		}
	}
}

func (portable) garner(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64) {
	for i := range x0 {
		v0 := m[0].least(m[0].mul(x0[i], c[0]))
		v1 := m[1].least(m[1].mul(x1[i], c[1]) + m[1].mul(v0, c[2]))
		v2 := m[2].least(m[2].mul(x2[i], c[3]) + m[2].mul(v0, c[4]) + m[2].mul(v1, c[5]))
		x0[i], x1[i], x2[i] = v0, v1, v2
	}
}

func (portable) plainDigits(v0, v1, v2 []uint64) {}

func (m *modulus) mul(a, b uint64) uint64 { return mul(a, b, m.p, m.inverse) }

// least returns x mod p, for x < 2^55.
func (m *modulus) least(x uint64) uint64 {
	x = shrink(x, m.p)
	return min(x, x-m.p)
}
