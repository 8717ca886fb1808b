package reach

import (
	"slices"

	"github.com/reckon/reckon/internal/game/hands"
)

// A full batch has maxBatch hands, or fewer if their gaps would take more than
// maxBatchWords. The more hands, the more each table of all but one tile serves.
const (
	maxBatch      = 1 << 18
	maxBatchWords = 1 << 22
)

// A Batch is some hands of a survey's pool. After [Survey.Find] it also has their
// gaps, which are the targets that they do not make.
type Batch struct {
	survey *Survey
	kinds  []uint8 // those of all the hands, one after another
	ends   []int32 // where each hand ends in kinds, after a first 0
	gaps   bitmap  // as many words for each hand as survey.allGaps has
}

// NewBatch returns an empty batch.
func (s *Survey) NewBatch() *Batch { return &Batch{survey: s, ends: []int32{0}} }

// Add copies a hand to the end of the batch, and reports whether the batch is now full.
func (b *Batch) Add(hand hands.Hand) (full bool) {
	b.kinds = append(b.kinds, hand...)
	b.ends = append(b.ends, int32(len(b.kinds)))
	return b.Len() >= maxBatch || b.Len()*len(b.survey.allGaps) >= maxBatchWords
}

// Clear takes all hands out.
func (b *Batch) Clear() { b.kinds, b.ends = b.kinds[:0], b.ends[:1] }

// Len returns the number of hands.
func (b *Batch) Len() int { return len(b.ends) - 1 }

// Hand returns the hand that was added as the i-th, from 0.
func (b *Batch) Hand(i int) hands.Hand { return b.kinds[b.ends[i]:b.ends[i+1]] }

// openGaps makes every target a gap of every hand.
func (b *Batch) openGaps() {
	b.gaps = slices.Grow(b.gaps[:0], b.Len()*len(b.survey.allGaps))
	for range b.Len() {
		b.gaps = append(b.gaps, b.survey.allGaps...)
	}
}

func (b *Batch) gapsOf(i int) bitmap {
	words := len(b.survey.allGaps)
	return b.gaps[i*words:][:words]
}

// AppendMissing appends, in rising order, the targets that the i-th hand cannot make.
func (b *Batch) AppendMissing(targets []int64, i int) []int64 {
	s, gaps := b.survey, b.gapsOf(i)
	if s.asked.low == s.low {
		return gaps.appendTo(targets, s.origin)
	}
	for target := s.asked.low; target <= s.asked.high; target++ {
		if s.isMissing(target, gaps) {
			targets = append(targets, target)
		}
	}
	return targets
}

// Made returns, in rising order, the targets that the i-th hand makes.
func (b *Batch) Made(i int) []int64 {
	s, gaps := b.survey, b.gapsOf(i)
	targets := make([]int64, 0, s.allGaps.count()-gaps.count())
	for target := s.asked.low; target <= s.asked.high; target++ {
		if !s.isMissing(target, gaps) {
			targets = append(targets, target)
		}
	}
	return targets
}

// isMissing reports whether a hand with some gaps cannot make a target, which may be one that was not searched for.
func (s *Survey) isMissing(target int64, gaps bitmap) bool {
	if s.rules.Negate {
		target = max(target, -target)
	}
	return target < s.low || gaps.has(target-s.origin)
}
