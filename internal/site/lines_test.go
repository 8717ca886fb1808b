package main

import (
	"bytes"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestShrunkProgramRuns(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || testing.Short() || version.Lang(runtime.Version()) != knownGo {
		t.Skip("this needs Node.js and " + knownGo + ", and is not run with -short")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "stress.wasm")
	_, err := goTool("build", "-ldflags=-s -w", "-o", path, "testdata/stress.go")
	must(err)
	program, err := os.ReadFile(path)
	must(err)
	program, err = shrink(program, runtime.Version())
	must(err)
	must(os.WriteFile(path, program, 0o666))
	root, err := goTool("env", "GOROOT")
	must(err)
	output, err := exec.Command("node", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), path).CombinedOutput()
	if want := "true 500500 main.main.func1 ? 0\n"; err != nil || string(output) != want {
		t.Errorf("got %q, %v; want %q", output, err, want)
	}
}

func TestUnknownLayoutIsLeftAlone(t *testing.T) {
	before := []byte("\xf1\xff\xff\xff\x00\x00\x01\x08 and a layout of the future")
	memory := bytes.Clone(before)
	if err := dropLineNumbers(memory, "go1.99.0"); err != nil || !bytes.Equal(memory, before) {
		t.Errorf("another version of Go: got %q, %v", memory, err)
	}
	if dropLineNumbers([]byte("no header"), knownGo) == nil {
		t.Error("a memory without the header is accepted")
	}
}
