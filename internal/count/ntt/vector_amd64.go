//go:build !purego

package ntt

import "golang.org/x/sys/cpu"

// vectorSets returns the sets for this kind of processor, the fastest first.
func vectorSets() []kernelSet {
	return []kernelSet{
		{ifma{}, cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512IFMA},
		{doubles{}, cpu.X86.HasAVX2 && cpu.X86.HasFMA},
	}
}
