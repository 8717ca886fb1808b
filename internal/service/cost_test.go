package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/message"
)

func TestEveryWayToAListingHasTheSameLimit(t *testing.T) {
	for rules, most := range map[string]int{`"game":"countdown"`: 7, `"game":"rl"`: 6, `"values":"natural"`: 6, `"with":"concat"`: 4} {
		for _, size := range []int{most, most + 1} {
			hand := fmt.Sprintf(`"target":10,"tiles":"%s"`, strings.Repeat("3 ", size))
			for _, request := range [][2]string{
				{"solve", hand + `,"all":true`}, {"solve", hand + `,"add":"solutions"`}, {"generate", fmt.Sprintf(`"size":"2..%d","add":"solutions"`, size)},
				{"reach", fmt.Sprintf(`"tiles":"%s","add":"solutions"`, strings.Repeat("3 ", size))},
			} {
				job, failure := Parse(request[0], []byte("{"+rules+","+request[1]+"}"), message.Keys)
				if failure != nil {
					t.Fatal(failure)
				}
				if _, refusal := job.Admit(); (refusal != nil) != (size > most) {
					t.Errorf("%s with %s and %s: got %v", request[0], rules, request[1], refusal)
				}
			}
		}
	}
}
