package ntt

import "math/bits"

// narrow is the set of kernels for WebAssembly and for 32-bit processors. They have
// no instruction for the high word of a product, so Montgomery's multiplication
// takes nine of theirs. Shoup's takes five, as a rough quotient will do.
//
// A constant w is stored as w′ = ⌊w·2^56/p⌋. A product is below 3p. Loaded values
// are below 2p and a forward level adds at most 3p, so none passes 80p < 2^56. The
// inverse passes take and give values below 6p.
type narrow struct{ portable }

const (
	halfBits = 28
	halfMask = 1<<halfBits - 1
)

// A factor is a constant, with the two halves of w′.
type factor struct{ w, high, low uint64 }

// factorOf finds w as w′·p/2^56, rounded. With p = 2^49 − δ and δ < 2^31, the
// product that stands for w′·δ/2^49 falls short by at most 33, and w has 128 to a unit.
func factorOf(stored, p uint64) factor {
	return factor{(stored - stored>>23*(1<<primeBits-p)>>26 + 32) >> 7, stored >> halfBits, stored & halfMask}
}

// times takes x < 2^56. Its quotient falls short by less than 1 for each of w′, the
// product of the low halves, and the last shift.
func (f factor) times(x, p uint64) uint64 {
	high := x >> halfBits
	return x*f.w - (high*f.high+(high*f.low+x&halfMask*f.high)>>halfBits)*p
}

func (narrow) constant(m *modulus, c uint64) uint64 {
	quotient, _ := bits.Div64(c>>8, c<<56, m.p)
	return quotient
}

// scale uses that w′ times −p is w·2^56 modulo p, in its low 56 bits.
func (narrow) scale(m *modulus, dst, src []uint64, c uint64) {
	const low56 = 1<<56 - 1
	f := factorOf(c, m.p)
	for i, stored := range src {
		dst[i] = m.least(f.times(-stored*m.p&low56, m.p)) * -m.inverse & low56
	}
}

func (narrow) forward2(m *modulus, x []uint64, stride, width int, w []uint64) {
	p := m.p
	for node, stored := range w {
		w, low, high := factorOf(stored, p), x[2*node*stride:][:width], x[(2*node+1)*stride:][:width]
		for i, a := range low {
			b := w.times(high[i], p)
			low[i], high[i] = a+b, a+3*p-b
		}
	}
}

func (narrow) forward4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	p, bound := m.p, 3*m.p
	for node, stored := range w {
		w, u, v := factorOf(stored, p), factorOf(next[2*node], p), factorOf(next[2*node+1], p)
		for i := 4 * node * stride; i < 4*node*stride+width; i++ {
			r0, r1, r2, r3 := &x[i], &x[i+stride], &x[i+2*stride], &x[i+3*stride]
			x0, x1, x2, x3 := *r0, *r1, w.times(*r2, p), w.times(*r3, p)
			x0, x2 = x0+x2, x0+bound-x2
			x1, x3 = u.times(x1+x3, p), v.times(x1+bound-x3, p)
			*r0, *r1, *r2, *r3 = x0+x1, x0+bound-x1, x2+x3, x2+bound-x3
		}
	}
}

func (narrow) inverse4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	p, bound := m.p, 12*m.p
	for node, stored := range w {
		w, u, v := factorOf(stored, p), factorOf(next[2*node], p), factorOf(next[2*node+1], p)
		for i := 4 * node * stride; i < 4*node*stride+width; i++ {
			r0, r1, r2, r3 := &x[i], &x[i+stride], &x[i+2*stride], &x[i+3*stride]
			x0, x1 := *r0+*r1, u.times(*r0+bound-*r1, p)
			x2, x3 := *r2+*r3, v.times(*r2+bound-*r3, p)
			*r0, *r1, *r2, *r3 = shrink(x0+x2, p), x1+x3, w.times(x0+bound-x2, p), w.times(x1+bound-x3, p)
		}
	}
}

func (narrow) garner(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64) {
	f0, f1, f2 := factorOf(c[0], prime0), factorOf(c[1], prime1), factorOf(c[2], prime1)
	f3, f4, f5 := factorOf(c[3], prime2), factorOf(c[4], prime2), factorOf(c[5], prime2)
	for i := range x0 {
		v0 := m[0].least(f0.times(x0[i], prime0))
		v1 := m[1].least(f1.times(x1[i], prime1) + f2.times(v0, prime1))
		v2 := m[2].least(f3.times(x2[i], prime2) + f4.times(v0, prime2) + f5.times(v1, prime2))
		x0[i], x1[i], x2[i] = v0, v1, v2
	}
}
