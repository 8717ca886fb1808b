// Package scratch gives a run a file for what it should not keep in memory.
package scratch

import (
	"io"
	"os"
)

// A File is written from start to end, and can be read at any place. It lives
// in the system's folder for temporary files, and nothing of it outlasts Close.
type File struct {
	file    *os.File
	size    int64
	removed bool
}

// An Error is a failure to make or write a scratch file.
type Error struct{ Cause error }

func (e *Error) Error() string { return "could not write a temporary file: " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// New returns an empty file.
func New() (*File, error) {
	file, err := os.CreateTemp("", "reckon")
	if err != nil {
		return nil, &Error{err}
	}
	// Where an open file can lose its name, even a killed run leaves nothing.
	return &File{file: file, removed: os.Remove(file.Name()) == nil}, nil
}

// Size returns the number of bytes written.
func (f *File) Size() int64 { return f.size }

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	if f.size += int64(n); err != nil {
		return n, &Error{err}
	}
	return n, nil
}

// Section returns a reader of size bytes from offset on.
func (f *File) Section(offset, size int64) *io.SectionReader {
	return io.NewSectionReader(f.file, offset, size)
}

// Close deletes the file.
func (f *File) Close() {
	f.file.Close()
	if !f.removed {
		os.Remove(f.file.Name())
	}
}
