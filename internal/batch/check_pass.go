package batch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/batch/duplicates"
	"github.com/reckon/reckon/internal/game/check"
)

// samples counts, for each puzzle, how many replies there were and how many were correct.
type samples map[duplicates.Key]score

type score struct{ tries, passes int }

func (s samples) add(puzzle duplicates.Key, tries, passes int) {
	r := s[puzzle]
	s[puzzle] = score{r.tries + tries, r.passes + passes}
}

// passAt returns the end of the summary, for people and in JSON: each pass@k,
// averaged over the puzzles that have at least k samples.
func (s samples) passAt(ks []int) (inWords, inJSON string) {
	if ks == nil {
		return "", ""
	}
	puzzles := map[score]int{}
	for _, r := range s {
		puzzles[r]++
	}
	// Summed in a fixed order, so that every run gives the same last digit.
	scores := slices.SortedFunc(maps.Keys(puzzles), func(a, b score) int { return cmp.Or(a.tries-b.tries, a.passes-b.passes) })
	var words, members []string
	for _, k := range ks {
		sum, count := 0.0, 0
		for _, r := range scores {
			if r.tries >= k {
				sum, count = sum+float64(float64(puzzles[r])*check.PassAt(k, r.tries, r.passes)), count+puzzles[r]
			}
		}
		word, member := fmt.Sprintf("unknown (no puzzle has %d samples)", k), "null"
		if count > 0 {
			mean := sum / float64(count)
			word, member = fmt.Sprintf("%.4f", mean), strconv.FormatFloat(mean, 'g', 12, 64)
		}
		if count > 0 && count < len(s) {
			word += fmt.Sprintf(" (%d of %d puzzles)", count, len(s))
		}
		words, members = append(words, fmt.Sprintf("pass@%d %s", k, word)), append(members, fmt.Sprintf(`"%d":%s`, k, member))
	}
	return "; " + strings.Join(words, ", "), `,"pass_at":{` + strings.Join(members, ",") + "}"
}
