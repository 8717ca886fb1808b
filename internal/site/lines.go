package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"go/version"
	"os"
)

// knownGo is the version of Go whose layout this file follows: that of pcHeader and _func in package
// runtime, which are private and may change in any version. Before you raise it, compare them with the
// offsets below. TestShrunkProgramRuns then tries the result.
const knownGo = "go1.26"

// dropLineNumbers zeroes the tables that give the file and line of each instruction, in a program's
// memory. They are about 6% of the download, and the linker has no flag to leave them out. The runtime
// reads them only to name a place in the source, so traces and runtime.Caller then give "?:0".
// The tables for growing stacks, collecting garbage and recovering from panics stay.
func dropLineNumbers(memory []byte, goVersion string) error {
	const (
		magic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
		// These are offsets in pcHeader.
		nfunc, cuOffset, pctabOffset, pclnOffset = 8, 40, 56, 64
		// These are offsets in _func. Each table is given by its offset in pctab, or by 0 if there is none.
		pcsp, pcfile, pcln, npcdata, pcdata = 16, 20, 24, 28, 44
	)
	if version.Lang(goVersion) != knownGo {
		fmt.Fprintf(os.Stderr, "site: the download is larger with %s, because line numbers are dropped only with %s\n", goVersion, knownGo)
		return nil
	}
	if bytes.Count(memory, []byte(magic)) != 1 {
		return errors.New("cannot find the runtime's table of functions in the WebAssembly")
	}
	header := memory[bytes.Index(memory, []byte(magic)):]
	at := func(data []byte, offset int) int { return int(binary.LittleEndian.Uint32(data[offset:])) }
	tables, functions := header[at(header, pctabOffset):at(header, pclnOffset)], header[at(header, pclnOffset):]

	// The linker stores equal tables once, so a table of lines may also serve as one that must stay.
	// That is why the needed tables are copied out, and the tables of lines are not simply zeroed.
	needed := make([]byte, len(tables))
	keep := func(offset int) {
		if offset != 0 {
			copy(needed[offset:], tableAt(tables[offset:]))
		}
	}
	for i := range at(header, nfunc) {
		function := functions[at(functions, 8*i+4):] // the list has two 4-byte offsets for each: its code and its _func
		keep(at(function, pcsp))
		for table := range at(function, npcdata) {
			keep(at(function, pcdata+4*table))
		}
		clear(function[pcfile : pcln+4])
	}
	copy(tables, needed)
	clear(header[at(header, cuOffset):at(header, pctabOffset)]) // the names of the files
	return nil
}

// tableAt returns the table that data begins with. A table is one or more pairs of numbers, and then a zero.
func tableAt(data []byte) []byte {
	rest := reader(data)
	for first := true; first || rest[0] != 0; first = false {
		rest.number()
		rest.number()
	}
	return data[:len(data)-len(rest)]
}
