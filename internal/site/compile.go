package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const module = "github.com/reckon/reckon"

// compile returns the service as WebAssembly, and the script that its version of Go needs to run it.
func compile() (program, support []byte, err error) {
	dir, err := os.MkdirTemp("", "reckon-site")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "reckon.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path}
	// The page spends no time to speak of in these packages, and they are smaller without inlining.
	for _, cold := range []string{
		"encoding/json", "fmt", "net/...", "reflect", "regexp/...", "time", "golang.org/x/text/...",
		module + "/combin", module + "/derange", module + "/draw", module + "/numbers",
		module + "/internal/game/notation", module + "/internal/roster/...", module + "/internal/service/...", module + "/internal/table/...",
	} {
		args = append(args, "-gcflags="+cold+"=-l")
	}
	if _, err := goTool(append(args, module+"/internal/site/wasm")...); err != nil {
		return nil, nil, err
	}
	if program, err = os.ReadFile(path); err != nil {
		return nil, nil, err
	}
	env, err := goTool("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	goVersion, root, _ := strings.Cut(env, "\n")
	if program, err = shrink(program, goVersion); err != nil {
		return nil, nil, err
	}
	support, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return program, support, err
}

func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// shrink rewrites a module's data as one segment, without line numbers. Go's linker leaves out
// runs of zeros, in up to 100,000 segments, whose addresses compress far worse than zeros do.
//
// A module is a header and then sections: a byte that says which, a length, and the content.
func shrink(program []byte, goVersion string) ([]byte, error) {
	const headerSize, dataSection = 8, 11
	joined, rest := slices.Clone(program[:headerSize]), reader(program[headerSize:])
	for len(rest) > 0 {
		id, content := rest.take(1)[0], rest.take(rest.number())
		if id == dataSection {
			memory := memoryOf(content)
			if err := dropLineNumbers(memory, goVersion); err != nil {
				return nil, err
			}
			content = append(binary.AppendUvarint([]byte(oneSegmentAtZero), uint64(len(memory))), memory...)
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(content))), content...)
	}
	return joined, nil
}

// A data section is a count of segments, and then for each: memory 0, the instruction
// i32.const (0x41) with an address, the instruction end (0x0b), a length, and the bytes.
const oneSegmentAtZero = "\x01\x00\x41\x00\x0b"

// memoryOf returns the memory that a data section fills.
func memoryOf(section reader) (memory []byte) {
	for range section.number() {
		section.take(2)
		address := section.number() // which is signed, but never negative
		section.take(1)
		data := section.take(section.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory
}

// A reader takes bytes, and numbers in LEB128, from the front of what the linker wrote.
type reader []byte

func (r *reader) take(n int) (front []byte) {
	front, *r = (*r)[:n], (*r)[n:]
	return front
}

func (r *reader) number() int {
	n, size := binary.Uvarint(*r)
	r.take(size)
	return int(n)
}
