package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The test gives a name with an escape code to every way of naming a file.
func TestFileNamesCannotSteerTheTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "a\x1b[2Jb"
	for file, content := range map[string]string{
		name + ".csv": "nums,target\nx,1\n", name + ".txt": "Ann\nBo\n", name + ".draw": "giver,receiver\nCy,Di\n",
	} {
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Skip("this file system takes no such name:", err)
		}
	}
	for _, line := range []string{
		"solve --input NAME.none", "solve --input NAME.csv", "solve --input NAME.txt", "solve --input .",
		"solve 1 1 --output NAME.pdf", "solve 1 1 --output NAME/missing",
		"census merge NAME.txt", "draw NAME.txt --avoid NAME.draw", "draw NAME.txt --envelopes NAME", "solve --NAME",
	} {
		stdout, _ := os.Create(filepath.Join(t.TempDir(), "stdout"))
		stderr, _ := os.Create(filepath.Join(t.TempDir(), "stderr"))
		a := &app{stdout: stdout, stderr: stderr}
		a.exitStatus(a.execute(t.Context(), strings.Fields(strings.ReplaceAll(line, "NAME", name))))
		stdout.Close()
		stderr.Close()
		if said, _ := os.ReadFile(stderr.Name()); strings.Contains(string(said), "\x1b") || !strings.Contains(string(said), `a\x1b[2Jb`) {
			t.Errorf("%s says %q", line, said)
		}
	}
}
