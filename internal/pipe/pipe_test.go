package pipe

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"
)

// ask sends one request, with at most one chunk, and returns the kind of the last frame, with all the text.
func ask(t *testing.T, to io.Writer, from io.Reader, parts ...string) (kind byte, text string) {
	groups := [][]string{parts[:2]}
	if len(parts) > 2 {
		groups = append(groups, append([]string{"0"}, parts[2:]...))
	}
	request := binary.LittleEndian.AppendUint64(nil, uint64(len(groups)))
	for _, group := range groups {
		request = binary.LittleEndian.AppendUint64(request, uint64(len(group)))
		for _, part := range group {
			request = binary.LittleEndian.AppendUint64(request, uint64(len(part)))
		}
		request = append(request, strings.Join(group, "")...)
	}
	to.Write(request)
	for kind = more; kind == more; {
		var head [9]byte
		if _, err := io.ReadFull(from, head[:]); err != nil {
			t.Fatal(err)
		}
		piece := make([]byte, binary.LittleEndian.Uint64(head[1:]))
		io.ReadFull(from, piece)
		kind, text = head[0], text+string(piece)
	}
	return kind, text
}

func TestRequests(t *testing.T) {
	stdin, to := io.Pipe()
	from, stdout := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), stdin, stdout) }()
	for _, c := range []struct {
		parts []string
		kind  byte
		want  string
	}{
		{[]string{"derange/count", `{"n":5}`}, last, `{"count":"44"}`},
		{[]string{"perm/list", `{"n":8}`}, last, "[8,7,6,5,4,3,2,1]}\n"},
		{[]string{"sovle", `{}`}, failed, `"code":"unknown"`},
		{[]string{"solve", `{"game":24}`, `[{"nums":[8,3]},"{\"numbers\":\"2 3\",\"target\":6}"]`, ""}, last, `"expression":"3 * 2"`},
		{[]string{"solve", `{}`, `[{"nums":[2],"target":2},{"nums":[0],"target":2}]`, ""}, failed, `puzzle 1: tile 0`},
		{[]string{"solve", `{}`, `{"nums":[[2],[3,4]],"target":[2,12]}`, ""}, last, `"expression":"4 * 3"`},
		{[]string{"solve", `{}`, `[{"nums":[2]}]`, ""}, failed, `puzzle 0: it has no key \"target\""`},
		{[]string{"solve", `{}`, `[7]`, ""}, failed, `puzzle 0 is not a JSON object`},
		{[]string{"check", `{}`, `[{"nums":[2],"target":2}]`, "t", "2"}, last, `"verdict":"correct"`},
		{[]string{"check/verdict", `{}`, `[{"nums":[2],"target":2}]`, "t", "3"}, last, "\"wrong_tiles\"\n"},
		{[]string{"check/verdict", `{"game":"rl","add":"steps"}`, `[{"nums":[79,17,60],"target":36}]`, "t", "--79"}, last, `["wrong_tiles",0,2]`},
		{[]string{"check/verdict", `{"game":"rl","add":"steps"}`, `[{"nums":[79,17,60],"target":36}]`, "t", "-79-17"}, last, `["wrong_tiles",1,2]`},
		{[]string{"check/verdict", `{}`, `[{"nums":[2],"target":2}]`, "j", `[{"role":"user","content":"3"},{"role":"assistant","content":"2"}]`}, last, "\"correct\"\n"},
		{[]string{"check", `{"tiles":[2],"target":2,"answer":[{"role":"user","content":"2"}]}`}, last, `"code":"empty"`},
		{[]string{"check", `{}`, `[{"nums":[2],"target":2}]`}, failed, `not a request`},
		{[]string{"census", `{"size":12,"targets":"987654321000..987654321999","timeout":"250ms"}`}, failed, `"code":"timeout"`},
	} {
		if kind, text := ask(t, to, from, c.parts...); kind != c.kind || !strings.Contains(text, c.want) {
			t.Errorf("%q: got %c %.200s, want %c with %s", c.parts, kind, text, c.kind, c.want)
		}
	}
	to.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestOtherInputIsRefused(t *testing.T) {
	if err := Serve(t.Context(), strings.NewReader(`{"target":24}`), io.Discard); err == nil {
		t.Error("JSON was taken for a request")
	}
}
