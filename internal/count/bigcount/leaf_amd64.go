//go:build !purego

package bigcount

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// maxVectorBits is the longest step whose quotients the vectors can estimate.
const maxVectorBits = 49

func hasLeafVectors() bool { return cpu.X86.HasAVX2 }

// applyByVectors is applyByLimbs on several limbs at a time. It does nothing and
// returns false if the processor or a step is not fit for that.
//
// As in leaf.apply, a limb's quotient comes from a ratio, here a·2^62/base. For a
// limb below 2·base that leaves less than 1.51 times the base, and is below 2^50.
func (r Recurrence) applyByVectors(base uint64, scale, sum *leaf, from, to int) bool {
	if !hasLeafVectors() {
		return false
	}
	reciprocal, _ := bits.Div64(1<<59, 0, base)
	steps := make([]vectorStep, 0, 2*maxLeafBits/maxVectorBits+2)
	for i, size := from, uint(0); i < to; {
		var a, b uint64
		if a, b, i = r.joined(i, to, maxVectorBits); bits.Len64(a) > maxVectorBits {
			return false
		}
		ratio, _ := bits.Mul64(a<<3, reciprocal)
		size += uint(bits.Len64(a))
		steps = append(steps, vectorStep{a, b, ratio, min(size/(limbBits-1)+1, leafLimbs)})
	}
	p, q := (*[leafLimbs]uint64)(scale.limbs), (*[leafLimbs]uint64)(sum.limbs)
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512IFMA {
		applyIFMA(p, q, base, steps)
	} else {
		applyAVX2(p, q, base, steps)
	}
	scale.used, sum.used = leafLimbs, leafLimbs
	return true
}

type vectorStep struct {
	a, b, ratio uint64
	limbs       uint // how many limbs a leaf may have after the step, at 59 bits to a limb
}

//go:noescape
func applyAVX2(scale, sum *[leafLimbs]uint64, base uint64, steps []vectorStep)

//go:noescape
func applyIFMA(scale, sum *[leafLimbs]uint64, base uint64, steps []vectorStep)
