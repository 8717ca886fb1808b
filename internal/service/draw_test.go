package service

import (
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/message"
)

func TestDrawRoutes(t *testing.T) {
	const loop = `{"pairs":[{"giver":"A","receiver":"B"},{"giver":"B","receiver":"C"},{"giver":"C","receiver":"A"}]}`
	for _, c := range []struct{ route, body, want string }{
		{"draw/show", `{"people":"Santa\n\nname,team\nIda,a"}`,
			`{"people":[{"name":"Ida","line":4,"groups":["a"]}],"columns":[{"number":1,"heading":"name","roles":["name"],"sample":["Ida"]},` +
				`{"number":2,"heading":"team","roles":["group"],"sample":["a"]}],"header_line":3,"skipped":[{"line":1,"text":"Santa","reason":"above the header"}],`},
		// A refusal has what a page needs to settle it.
		{"draw/show", `{"people":"Wer,Wo\nIda,a\nJon,b"}`, `{"number":2,"heading":"","roles":[],"sample":["Wo","a","b"]}],"skipped":[],`},
		{"draw/show", `{"people":"Ida\nTotal\nJon\nLee family:"}`, `"doubted":[{"line":2,"text":"Total","name":"Total","reason":"it may be a total"},{"line":4,`},
		{"draw/show", `{"people":"name,spouse\nIda,Jon\nJon,"}`, `"heading":"spouse","roles":[],"undecided":true,`},
		{"draw/show", `{"people":"name,spouse\nIda,Jon\nJon,"}`, `"field":"ignore_column"`},
		{"draw/show", `{"people":"Ida,M,jon\nJon,,","no_header":true,"show_column":2,"exclude_column":3}`, `{"name":"Ida","line":1,"exclude":["Jon"],"shown":["M"]}`},
		{"draw/show", `{"people":"PK\u0003\u0004"}`, `copy them and paste them`},
		{"draw", `{"people":[{"name":"A","line":2,"wish":"tea\r\nmaps","shown":["Size: M"]},"B"],"details":true}`, `"details":{"A":["wish: tea\nmaps","Size: M"]}`},
		{"draw/count", `{"people":[{"name":"A","within":"x"},{"name":"B","within":["x"]},"C","D"]}`, `{"count":"1"}`},
		{"draw/count", `{"people":[{"name":"A","exclude":["B"]},"B","C","D"],"both_ways":true}`, `{"count":"4"}`},
		{"draw/show", `{"people":"Wer,Wo\nIda,a\nJon,b"}`, `"code":"missing","field":"name_column","hint":"choose one with name_column, and add no_header if`},
		{"draw/show", `{"people":"name,exclude\nIda,Zed"}`, `"code":"unknown","field":"people"`},
		{"draw/show", `{"people":""}`, `{"people":[],"columns":[],"skipped":[],`},
		{"draw/count", `{"people":"Wer,Wo\nIda,a\nJon,b","name_column":[1]}`, "no_header: line 1 may be"},
		{"draw/count", `{"people":"Wer,Wo\nIda,a\nJon,b","name_column":1,"no_header":false}`, `{"count":"1"}`},
		{"draw/count", `{"people":"name,team\nIda,a\nJon,a","group_column":[]}`, `{"count":"1"}`},
		{"draw/count", `{"people":[{"name":"A","only":["B"]},"B","C","D","E"],"skip":"e"}`, `{"count":"3","skipped":[{"text":"E","reason":"left out as asked"}]}`},
		{"draw/count", `{"people":["A","B"],"within":"office"}`, "within: within is for a table"},
		{"draw", `{"people":["A","B"],"seed":"x","keep":` + loop + `}`, `"uniform":false,"seed":"x","changed":["B"],"fewest":true,`},
		{"draw", `{"people":["A","B"],"keep":"giver,receiver"}`, "keep: the draw to mend has no pairs"},
		{"draw", `{"people":["A","B"],"keep":"no draw"}`, "keep: earlier draw #1"},
		{"draw", `{"people":["A","B"],"links":"https://example.org/","keep":` + loop + `}`, `{"links":[{"giver":"B","link":"https://example.org/#envelope?v=1&d=`},
		{"draw", `{"people":["A","B"],"links":"https://example.org/","all_links":true,"keep":` + loop + `}`, `{"links":[{"giver":"A","link":"https:`},
		{"draw", `{"people":["A","B"],"links":"https://example.org/","csv":true}`, `"csv":"giver,receiver\nA,B\nB,A\n","links_csv":"giver,link\nA,https:`},
	} {
		var answer strings.Builder
		if failure := Call(t.Context(), c.route, []byte(c.body), &answer); failure != nil {
			answer.WriteString(failure.Field + ": " + failure.In(message.Keys).Error())
		}
		if !strings.Contains(answer.String(), c.want) {
			t.Errorf("%s %s:\n got %s\nwant %s", c.route, c.body, &answer, c.want)
		}
	}
}
