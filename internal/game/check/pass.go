package check

import "math"

// PassAt is the estimate that numbers.PassAt describes.
func PassAt(k, samples, correct int) float64 {
	if k < 1 || k > samples || correct < 0 || correct > samples {
		return math.NaN()
	}
	// Either product is the ratio of the binomials; take the shorter.
	allWrong := 1.0
	for i := range min(k, correct) {
		allWrong *= float64(max(samples-max(k, correct)-i, 0)) / float64(samples-i)
	}
	return 1 - allWrong
}
