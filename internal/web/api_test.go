package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// hardPuzzle takes hours to prove.
const hardPuzzle = `"target":987654321987,"tiles":[100,75,50,25,6,3,9,8,7,4,11,13]`

// A testServer runs on a free port of loopback until its test ends.
type testServer struct {
	t    *testing.T
	addr string
	stop func() // returns once the server has stopped
}

func start(t *testing.T, api *api) testServer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := serve(ctx, listener, "127.0.0.1", api); err != nil {
			t.Error(err)
		}
	})
	s := testServer{t, listener.Addr().String(), func() { cancel(); serving.Wait() }}
	t.Cleanup(s.stop)
	return s
}

// patientAPI has limits of time that no test reaches, even under an emulator.
func patientAPI() *api {
	api := newAPI(time.Hour)
	api.patience = time.Hour
	return api
}

type reply struct {
	status int // 0 if there was no reply
	header http.Header
	body   string
}

func (s testServer) request(ctx context.Context, method, path, body string) *http.Request {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.addr+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Close = true
	return request
}

func send(request *http.Request) reply {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(body)}
}

func (s testServer) post(route, body string) reply {
	return send(s.request(s.t.Context(), "POST", "/api/v1/"+route, body))
}

func (r reply) expect(t *testing.T, status int, text string) {
	t.Helper()
	if r.status != status || !strings.Contains(r.body, text) {
		t.Errorf("got %d %.300s, want %d with %s", r.status, r.body, status, text)
	}
}

func numbered(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `P%d\n`, i)
	}
	return `"` + text.String() + `"`
}

func TestAnswers(t *testing.T) {
	s := start(t, patientAPI())
	for _, c := range []struct{ route, body, want string }{
		{"solve", `{"target":"24","tiles":"3, 3 8,8","game":24,"ops":null}`, `"expression":"8 / (3 - 8 / 3)"`},
		{"solve", "\ufeff" + `{"target":7,"tiles":7}`, `"distance":0`},
		{"solve", `{"target":999,"tiles":[1,2],"exact":true}`, `"distance":null,"proven":true,"solutions":[]`},
		{"solve", `{` + hardPuzzle + `,"timeout":"200ms"}`, `"proven":false`},
		{"check", `{"target":6,"tiles":[2,3],"answer":""}`, `"verdict":"unreadable"`},
		{"derange/count", `{"n":"1000000000000000000","approx":true,"short":false}`, `"approx":"2.0590e+17565705518096748181"`},
		{"derange/count", `{"n":1000,"short":true}`, `86001","digits":"2568"}`},
		{"derange/count", `{"items":["e\u0301","é"," b","b"]}`, `{"count":"1"}`},
		{"derange/count", `{"word":"e\u0301a"}`, `{"count":"1"}`},
		{"derange/count", `{"items":["a,b","c"]}`, `{"count":"1"}`},
		{"solve", `{"target":"２４","tiles":"[A，a、J J]","game":24}`, `"tiles":[1,1,11,11],"distance":0`},
		{"solve", `{"target":100,"tiles":[75,50,25,6,3,952]}`, `write 952 100 75 50 25 6 3"]`},
		{"derange/count", `{"n":"1e1","hex":true}`, `{"hex":"145eb1"}`},
		{"comb/list", `{"n":4,"k":2,"from":4}`, "{\"arrangement\":[2,4]}\n{\"arrangement\":[3,4]}\n"},
		{"derange/random", `{"n":0}`, `{"arrangement":[]}`},
		{"draw", `{"people":[" Ann ",{"name":"Bo"}],"csv":true}`, `"csv":"giver,receiver\nAnn,Bo\nBo,Ann\n"`},
		{"draw", `{"people":"=1+1\nBo","csv":true}`, `\nBo,'=1+1\n`},
		{"draw", `{"people":"name\twish\nAnn\ttea\nBo\t","details":true}`, `"details":{"Ann":["wish: tea"]}`},
		{"draw", `{"people":"name,group\nAnn,Lee\nBo,Lee."}`, `"notes":["\"Lee\" and \"Lee.\" count as two groups`},
		{"draw", `{"people":["A","B","C"],"avoid":"giver,receiver\nA,B"}`, `{"giver":"A","receiver":"C"}`},
		{"draw", `{"people":["A","B"],"avoid":[{"pairs":[]},{"pairs":[{"giver":"a","receiver":"b"}]}],"csv":true}`, `"possible_without":["#2"]`},
	} {
		s.post(c.route, c.body).expect(t, http.StatusOK, c.want)
	}
	first, second := s.post("derange/random", `{"n":100}`), s.post("derange/random", `{"n":100}`)
	if first.body == second.body {
		t.Error("two requests without a seed got the same derangement")
	}
}

func TestStopGivesBestSoFar(t *testing.T) {
	s := start(t, patientAPI())
	withTicket := func(path, body string) reply {
		request := s.request(t.Context(), http.MethodPost, path, body)
		request.Header.Set(ticketHeader, "12-34")
		return send(request)
	}
	solved := make(chan reply, 1)
	go func() { solved <- withTicket(routePrefix+"solve", "{"+hardPuzzle+"}") }()
	for len(solved) == 0 { // a stop that arrives before its request does nothing
		time.Sleep(50 * time.Millisecond)
		if stopped := withTicket(stopRoute, ""); stopped.status != http.StatusNoContent {
			t.Fatalf("the stop got %d %s", stopped.status, stopped.body)
		}
	}
	(<-solved).expect(t, http.StatusOK, `"proven":false`)
}

func TestRefusals(t *testing.T) {
	s, long, wide := start(t, patientAPI()), strings.Repeat("x", 800_000), strings.Repeat(",x", 4000)+`\n`
	for _, c := range []struct {
		route, body  string
		status       int
		field, cause string
	}{
		{"sovle", `{}`, 404, "", "/api/v1/sovle"},
		{"solve", ``, 400, "", "not a JSON object"},
		{"solve", `[1]`, 400, "", "not a JSON object"},
		{"solve", `{"target":1`, 400, "", "not valid JSON"},
		{"solve", `{"target":1,"tiles":[1]} {}`, 400, "", "not valid JSON"},
		{"solve", "{\"game\":\"\xff\"}", 400, "", "not UTF-8"},
		{"solve", `{"game":"` + strings.Repeat("x", maxBody) + `"}`, 413, "", "1 MB"},
		{"solve", `{"tiles":[1]}`, 400, "target", "missing"},
		{"solve", `{"traget":1,"tiles":[1]}`, 400, "traget", "unknown key"},
		{"solve", `{"target":1,"tiles":[1],"input":"a.csv"}`, 400, "input", "unknown key"},
		{"solve", `{"target":1.5,"tiles":[1]}`, 400, "target", `"1.5" is not a whole number`},
		{"solve", `{"target":[1],"tiles":[1]}`, 400, "target", "not a list"},
		{"solve", `{"target":99999999999999999999,"tiles":[1]}`, 422, "target", "too large"},
		{"solve", `{"target":1,"tiles":[1,null]}`, 400, "tiles", "null cannot be"},
		{"solve", `{"target":1,"tiles":"1 x"}`, 400, "tiles", `tile "x"`},
		{"solve", `{"target":1,"tiles":[]}`, 400, "tiles", "no tiles"},
		{"solve", `{"target":1,"tiles":"` + strings.Repeat("7 ", 101) + `"}`, 422, "tiles", "the limit is 100"},
		{"solve", `{"target":1,"tiles":"` + strings.Repeat("7 ", 100_000) + `"}`, 422, "tiles", "64 kB"},
		{"solve", `{"target":1,"tiles":[1],"all":"yes"}`, 400, "all", "true or false"},
		{"solve", `{"target":1,"tiles":[1],"game":"chess"}`, 400, "game", "chess"},
		{"solve", `{"target":1,"tiles":[1],"ops":""}`, 400, "ops", "no operator"},
		{"solve", `{"target":1,"tiles":[1],"timeout":5}`, 400, "timeout", "length of time"},
		{"solve", `{"target":1,"tiles":"1 2 3 4 5 6 7 8","all":true}`, 422, "tiles", "limit is 7"},
		{"solve", `{"target":1,"tiles":"1 2 3 4 5 6 7","all":true,"game":"24"}`, 422, "tiles", "limit is 6"},
		{"check", `{"target":1,"tiles":[1]}`, 400, "answer", "missing"},
		{"reach", `{"tiles":[1],"targets":"0..10000"}`, 422, "targets", "limit is 10000"},
		{"reach", `{"tiles":[1],"targets":"-9223372036854775808..9223372036854775807"}`, 422, "targets", "too large"},
		{"reach", `{"tiles":[1],"targets":"a"}`, 400, "targets", "not a range"},
		{"generate", `{"count":1001}`, 422, "count", "limit is 1000"},
		{"generate", `{"exclude":[1]}`, 400, "exclude", "row 1 of exclude is no puzzle"},
		{"generate", `{"exclude":[{"target":1}]}`, 400, "exclude", `it has no key "nums"`},
		{"generate", `{"difficulty":"evil"}`, 400, "difficulty", "evil"},
		{"generate", `{"size":4294967302}`, 422, "size", "too large"},
		{"generate", `{"game":"24","size":1}`, 400, "count", "only 0"},
		{"derange/count", `{}`, 400, "n", "missing"},
		{"derange/count", `{"n":-1}`, 400, "n", "0 or more"},
		{"derange/count", `{"n":1000001}`, 422, "n", "limit is 1000000"},
		{"derange/count", `{"n":5,"mod":0}`, 400, "mod", "1 or more"},
		{"derange/count", `{"n":5,"mod":7,"approx":true}`, 400, "approx", "does not go with"},
		{"derange/count", `{"n":5,"word":"ab"}`, 400, "word", "does not go with"},
		{"derange/count", `{"items":"a,,b"}`, 400, "items", `item 2 of "a,,b" is empty`},
		{"derange/count", `{"word":["ab","c"]}`, 400, "word", "not a list"},
		{"derange/count", `{"word":"a\nb"}`, 400, "word", "control character"},
		{"derange/count", `{"items":["a","b\tc"]}`, 400, "items", "control character"},
		{"derange/count", `{"n":9999999999,"mod":10000000019,"timeout":"1ns"}`, 503, "", "out of time after 1ns"},
		{"derange/list", `{"n":12}`, 422, "", "8 MB"},
		{"comb/count", `{"n":12}`, 400, "k", "missing"},
		{"comb/rank", `{"labels":[1,2]}`, 400, "of", "of is missing"},
		{"census/merge", `{"shards":[{}]}`, 400, "", "#1: it is not a shard"},
		{"derange/random", `{"n":1}`, 400, "n", "no derangement"},
		{"derange/random", `{"n":100001}`, 422, "n", "limit is 100000"},
		{"draw", `{"people":""}`, 400, "people", "empty"},
		{"draw", `{"people":7}`, 400, "people", "a list or the text"},
		{"draw", `{"people":["Ann","ANN"]}`, 400, "people", "twice"},
		{"draw", `{"people":["Ann",null]}`, 400, "people", "person 2 has no name"},
		{"draw", `{"people":["Ann",[]]}`, 400, "people", "person 2 is neither"},
		{"draw", `{"people":[{"name":"Ann","gruop":"a"}]}`, 400, "people", `unknown field "gruop"`},
		{"draw", `{"people":[{"name":"Ann","exclude":"Bo"}]}`, 400, "people", `value for "exclude"`},
		{"draw", `{"people":"name,exclude\nAnn,Cy\nBo,"}`, 400, "people", "not on the list"},
		{"draw", `{"people":["A","B"],"each":0}`, 400, "each", "1 or more"},
		{"draw", `{"people":["A","B"],"avoid":["2025.csv"]}`, 400, "avoid", "earlier draw #1"},
		{"draw", `{"people":["A","B"],"avoid":[` + strings.Repeat(`"",`, 20) + `""]}`, 422, "avoid", "limit is 20"},
		{"draw", `{"people":` + numbered(5001) + `}`, 422, "people", "limit is 5000"},
		{"draw", `{"people":"name` + wide + numbered(300)[1:] + `}`, 422, "people", "cells are too many"},
		{"draw", `{"people":` + numbered(1000) + `,"each":51}`, 422, "each", "limit is 50000"},
		{"draw", `{"people":"a\nb\nc\nd\ne\nf\n` + long + `","each":6}`, 422, "people", "8 MB"},
		{"draw", `{"people":"name,wish\na,\nb,\nc,\nd,\ne,\nf,\ng,` + long + `","each":6,"csv":true}`, 422, "people", "8 MB"},
		{"draw", `{"people":"name,` + long + `\n` + strings.ReplaceAll(numbered(11), `\n`, `,x\n`)[1:] + `,"show_column":2,"details":true}`, 422, "people", "8 MB"},
	} {
		var got struct{ Error, Code, Field, Hint string }
		r := s.post(c.route, c.body)
		err := json.Unmarshal([]byte(r.body), &got)
		if err != nil || r.status != c.status || got.Field != c.field || got.Code == "" || !strings.Contains(got.Error, c.cause) {
			t.Errorf("%s %.80s: got %d %s, want %d for %q with %q", c.route, c.body, r.status, r.body, c.status, c.field, c.cause)
		}
	}
	send(s.request(t.Context(), "GET", "/api/v1/solve", "")).expect(t, http.StatusMethodNotAllowed, "takes POST")
	send(s.request(t.Context(), "POST", "/solve", "{}")).expect(t, http.StatusNotFound, "/api/v1/solve")
}

// FuzzRoutes asks that no body is answered by a panic, a 500 or anything but JSON.
func FuzzRoutes(f *testing.F) {
	for _, body := range []string{
		`{"target":24,"tiles":[3,3,8,8],"game":24,"all":true}`, `{"target":6,"tiles":"2 3","answer":"2*3"}`,
		`{"tiles":[1,2],"targets":"0..9","solutions":true}`, `{"count":2,"size":3,"large":1}`, `{"n":9,"fixed":2,"mod":7}`,
		`{"word":"books","short":true}`, `{"people":["a",{"name":"b"}],"avoid":[{"pairs":[]}],"csv":true}`,
	} {
		f.Add(body)
	}
	api := newAPI(50 * time.Millisecond)
	f.Fuzz(func(t *testing.T, body string) {
		for _, route := range api.routes {
			path := routePrefix + route
			w := httptest.NewRecorder()
			api.ServeHTTP(w, httptest.NewRequest("POST", path, strings.NewReader(body)))
			for line := range strings.Lines(w.Body.String()) {
				if w.Code == http.StatusInternalServerError || !json.Valid([]byte(line)) {
					t.Errorf("%s: got %d %s", path, w.Code, line)
				}
			}
		}
	})
}
