package envelope

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFileNames(t *testing.T) {
	taken, long := fileNames{}, strings.Repeat("李", 26)
	for _, c := range [][2]string{
		{"Ann Lee", "Ann Lee.txt"},
		{"../x", "___x.txt"},
		{`..\X`, "___X (2).txt"},
		{"___x (2)", "___x _2_.txt"},
		{"C:a*?", "C_a__.txt"},
		{"-rf", "_rf.txt"},
		{"con", "con_.txt"},
		{"CON_", "CON_ (2).txt"},
		{"Lpt1", "Lpt1_.txt"},
		{"COM¹", "COM_.txt"},
		{"nul.x", "nul_x.txt"},
		{"Zoe\u0308", "Zo\u00eb.txt"},
		{"Isik", "Isik.txt"},
		{"Isık", "Isık (2).txt"},
		{"a\x00\n\u202eb\xff", "a___b_.txt"},
		{long + "雷", long + ".txt"},
		{long + "梅", long + " (2).txt"},
	} {
		if got := taken.next(c[0]); got != c[1] {
			t.Errorf("%q gets %q, want %q", c[0], got, c[1])
		}
	}
}

func TestWriteIsWholeOrNothing(t *testing.T) {
	parent, failure := t.TempDir(), errors.New("failure")
	dir, letters := filepath.Join(parent, "santa"), []Letter{{"Ann", "Bo\n"}, {"Bo", "Annabella\n"}}
	if err := Write(t.Context(), dir, letters, 10, func() error { return failure }); err != failure {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(parent); len(left) > 0 {
		t.Fatalf("left behind: %v", left)
	}

	ready := func() error { return nil }
	if err := errors.Join(os.Mkdir(dir, 0o777), Check(dir), Write(t.Context(), dir, letters, 10, ready)); err != nil {
		t.Fatal(err)
	}
	if Check(dir) == nil || Write(t.Context(), dir, []Letter{{"Ann", "Cy\n"}}, 10, ready) == nil {
		t.Error("a full folder was accepted")
	}
	for _, letter := range letters {
		text, err := os.ReadFile(filepath.Join(dir, letter.To+".txt"))
		if err != nil || len(text) != 11 || !strings.HasPrefix(string(text), letter.Text) {
			t.Errorf("%s: %q, %v", letter.To, text, err)
		}
	}
}
