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
