package main

import (
	"bytes"
	"encoding/binary"
)

// dropLineNumbers zeroes the tables that give the file and line of each instruction, in a program's
// memory. They are about 7% of the download, and the linker has no flag to leave them out. Only the
// trace of a crash reads them: it still names its functions, with "?:0" for each place.
//
// The layout is that of pcHeader and _func in Go's runtime, where an offset of 0 means "no table".
// Go changes the header's magic number with the layout, and the memory is then left as it is.
func dropLineNumbers(memory []byte) {
	const (
		magic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
		// These are places in the header.
		functionCount, filesStart, tablesStart, functionsStart = 8, 40, 56, 64
		// These are places in the record of a function. Its lines are at the offset after its files.
		stackSizes, files, otherCount, others = 16, 20, 28, 44
	)
	if bytes.Count(memory, []byte(magic)) != 1 {
		return
	}
	header := memory[bytes.Index(memory, []byte(magic)):]
	at := func(data []byte, place int) int { return int(binary.LittleEndian.Uint32(data[place:])) }
	tables, functions := header[at(header, tablesStart):at(header, functionsStart)], header[at(header, functionsStart):]

	// The linker stores equal tables once, so a table of lines may also be one that the collector needs.
	needed := make([]byte, len(tables))
	keep := func(offset int) {
		if offset != 0 {
			copy(needed[offset:], tableAt(tables[offset:]))
		}
	}
	for i := range at(header, functionCount) {
		function := functions[at(functions, 8*i+4):]
		keep(at(function, stackSizes))
		for other := range at(function, otherCount) {
			keep(at(function, others+4*other))
		}
		clear(function[files:otherCount])
	}
	copy(tables, needed)
	clear(header[at(header, filesStart):at(header, tablesStart)])
}

// tableAt returns the table that data begins with. It is pairs of numbers, up to a later pair that would begin with 0.
func tableAt(data []byte) []byte {
	rest := reader(data)
	for first := true; first || rest[0] != 0; first = false {
		rest.number()
		rest.number()
	}
	return data[:len(data)-len(rest)]
}
