package service

import (
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/message"
)

func TestPageRequests(t *testing.T) {
	for _, c := range []struct{ route, body, want string }{
		{"page/read", `{}`, `{"tiles":[],"number":"","label":""}`},
		{"page/read", `{"game":"train","tiles":"０８１５","number":"10³","label":" ００７ "}`, `{"tiles":["0","8","1","5"],"number":"1000","label":"007"}`},
		{"page/key", `{"game":24,"puzzles":["24,1,1,1,1"]}`, `{"nums":[1,1,1,1],"target":24,"expression":null}`},
		{"page/taps", `{"target":6,"from":"r4,2","ops":"-"}`, `{"moves":[{"taps":["0","−","1"],"step":"4 - 2 = 2","position":"r2"},{"taps":["1","−","0"],"step":"2 - 4"}]}`},
		{"page/taps", `{"target":6,"tiles":[` + strings.Repeat("1,", maxTapped) + `1]}`, "13 numbers are too many"},
		{"page/key", `{"puzzles":[""]}`, "target is missing"},
		{"page/key", `{"puzzles":["24"]}`, "no tiles"},
		{"page/key", `{"puzzles":[` + strings.Repeat(`"2,1,1",`, maxPuzzles) + `"2,1,1"]}`, "1001 puzzles are too many"},
	} {
		var got strings.Builder
		job, failure := NewJob(PageRequest(c.route), []byte(c.body), message.Keys)
		if failure == nil {
			_, failure = job.Admit()
		}
		if failure == nil {
			failure = job.Run(t.Context(), &got)
		}
		if failure != nil {
			got.WriteString(failure.Error())
		}
		if !strings.Contains(got.String(), c.want) {
			t.Errorf("%s %.80s: got %s, want %s", c.route, c.body, &got, c.want)
		}
	}
}

// Only the page's form takes 8115 for four tiles. Every other request has the tiles that it was given.
func TestOneTileStaysOne(t *testing.T) {
	for route, keys := range map[string]string{"solve": `"target":10,`, "moves": `"target":10,`, "reach": ""} {
		for _, tiles := range []string{`[8115]`, `"8115"`} {
			var got strings.Builder
			failure := Call(t.Context(), route, []byte(`{"game":"train",`+keys+`"tiles":`+tiles+`}`), &got)
			if failure != nil || !strings.Contains(strings.ReplaceAll(got.String(), `"`, ""), ":[8115]") {
				t.Errorf("%s of %s: got %s, %v", route, tiles, &got, failure)
			}
		}
	}
}
