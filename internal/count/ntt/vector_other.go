//go:build !(amd64 || arm64) || purego

package ntt

func vectorSets() []kernelSet { return nil }
