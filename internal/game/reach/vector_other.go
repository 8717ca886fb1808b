//go:build !amd64 || purego

package reach

func markWhole(cells []uint8, stamp uint8, origin float64, xs fractions, h *homography, signed bool) {
	markWholePortable(cells, stamp, origin, xs, h, signed)
}

func orShifted(marks, source []uint64, offset int)   { orShiftedPortable(marks, source, offset) }
func orSpread(marks, source bitmap, origin, a int64) { orSpreadPortable(marks, source, origin, a) }
func probe(marks, gaps bitmap, cells []uint8, a int64, stamp uint8) {
	probePortable(marks, gaps, cells, a, stamp)
}
func pack(marks []uint64, cells []uint8, stamp uint8) { packPortable(marks, cells, stamp) }

func (*accumulator) suitsVectors() bool                 { return false }
func (*accumulator) putAllSums(_, _ []uint32) bool      { return false }
func (*accumulator) putAllProducts(_, _ []uint32) bool  { return false }
func (*accumulator) putAllQuotients(_, _ []uint32) bool { return false }
func (*accumulator) putAllDividends(_, _ []uint32) bool { return false }
func (*accumulator) putAnyQuotients(_, _ []uint32) bool { return false }
