package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reckon/reckon/internal/batch"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/table"
)

func TestNewRowsReadBackAsPuzzles(t *testing.T) {
	countdown, _ := game.Named("countdown")
	for _, name := range []string{"set.jsonl", "set.CSV", "set.tsv", "set.parquet"} {
		a := &app{output: filepath.Join(t.TempDir(), name)}
		columns := []table.Column{{Name: "nums", Like: "[0]"}, {Name: "target", Like: "0"}}
		err := a.writeRows(t.Context(), columns, func(w *table.Writer) error {
			put := func(cell string) { w.Append(func(text []byte) []byte { return append(text, cell...) }) }
			put("[3,1,2]")
			put("-6")
			w.EndRow()
			put("[4]")
			put("null")
			return w.EndRow()
		})
		if err != nil {
			t.Fatal(err)
		}
		puzzles, err := new(batch.Layout).Puzzles(t.Context(), []string{a.output}, nil, &countdown)
		got := fmt.Sprint(puzzles[0].Tiles, puzzles[0].Target)
		if got != "[3 1 2] -6" || err == nil || !strings.Contains(err.Error(), name+": ") || !strings.Contains(err.Error(), "empty target") {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestASilentStdinCannotHoldTheRun(t *testing.T) {
	for _, sent := range []string{"", `{"nums":[1],"target":1}` + "\n" + `{"nums"`} {
		stdin, parent, _ := os.Pipe()
		parent.WriteString(sent)
		stdout, _ := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
		defer stdout.Close()
		defer parent.Close()
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		a := &app{stdin: stdin, stdout: stdout, stderr: stdout}
		if err := a.execute(ctx, []string{"solve", "--input", "-"}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("after %q: got %v", sent, err)
		}
	}
}

func TestARowThatIsNotSettledIsUndecided(t *testing.T) {
	// Thirteen ones make 108 at most. The bounds rule out a million, but not 200.
	row := func(target int) string {
		return fmt.Sprintf(`{"nums":[1,1,1,1,1,1,1,1,1,1,1,1,1],"target":%d}`+"\n", target)
	}
	rows := row(200) + row(12) + row(1_000_000)
	for _, c := range []struct {
		rows        string
		exact, json bool
		status      int
		first       string // part of the first row's error
		summary     string
	}{
		{rows, true, false, 3, `there may be a way"}`, "3 rows: 1 solvable, 1 unsolvable, 1 undecided; 0 duplicates; 0 bad"},
		{rows, true, true, 3, `there may be a way"}`, `"solvable":1,"unsolvable":1,"undecided":1,`},
		{row(200), false, false, 3, "the nearest so far is 108 = ", "0 unsolvable, 1 undecided"},
		{rows + "{}\n", true, false, 2, `there may be a way"}`, "1 undecided; 0 duplicates; 1 bad"},
	} {
		dir := t.TempDir()
		input := filepath.Join(dir, "in.jsonl")
		stderr, err := os.Create(filepath.Join(dir, "stderr"))
		if err := errors.Join(err, os.WriteFile(input, []byte(c.rows), 0o666)); err != nil {
			t.Fatal(err)
		}
		defer stderr.Close()
		r := &service.Solve{Exact: c.exact}
		r.Game, _ = game.Named("countdown")
		r.Puzzle.MaxWork = 50_000_000 // in place of ten seconds' worth
		a := &app{stdout: stderr, stderr: stderr, output: filepath.Join(dir, "out.jsonl"), json: c.json}
		status := a.exitStatus(a.runFile(t.Context(), &puzzleFiles{names: []string{input}}, batch.Solve(r)))
		said, _ := os.ReadFile(stderr.Name())
		if status != c.status || !strings.Contains(string(said), c.summary) {
			t.Errorf("%+v: got status %d and %s", c, status, said)
		}
		written, _ := os.ReadFile(a.output)
		first, _, _ := strings.Cut(string(written), "\n")
		if strings.Count(string(written), "\n") != strings.Count(c.rows, "\n") ||
			!strings.Contains(first, c.first) || strings.Contains(first, `"value":1`) {
			t.Errorf("%+v: wrote %s", c, written)
		}
	}
}
