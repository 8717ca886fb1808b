//go:build !purego

package ntt

// Every arm64 processor that Go runs on has NEON.
func vectorSets() []kernelSet { return []kernelSet{{doubles{}, true}} }
