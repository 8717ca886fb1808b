// Package envelope writes a folder with a text file for each person, whole or
// not at all.
package envelope

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/reckon/reckon/internal/disk/atomicfile"
	"github.com/reckon/reckon/internal/fault"
)

// A Letter is the text that one person is to read.
type Letter struct{ To, Text string }

// Check returns an input error if something other than an empty folder is at dir.
func Check(dir string) error {
	info, err := os.Lstat(filepath.Clean(dir))
	if err != nil {
		return nil // Write will report it, if it matters
	}
	if info.Mode().IsRegular() {
		return fault.Invalid("envelopes", "%s is a file, not a folder", dir)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fault.Hint(fault.Invalid("envelopes", "the folder %s is not empty", dir), "name a new folder, so that two draws cannot get mixed up")
	}
	return nil
}

// Write fills a hidden folder beside dir, calls ready, and if all has gone well
// renames the folder to dir, which must be new or empty. Only its owner can
// open it. Spaces pad every letter to the size given, lest a listing of the folder
// give away who drew the person with the long wish.
func Write(ctx context.Context, dir string, letters []Letter, size int, ready func() error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	staged, remove := atomicfile.Temporary(dir)
	defer remove()
	if err := os.Mkdir(staged, 0o700); err != nil {
		return err
	}
	taken := fileNames{}
	for _, letter := range letters {
		if err := ctx.Err(); err != nil {
			return err
		}
		text := letter.Text + strings.Repeat(" ", size-len(letter.Text)) + "\n"
		if err := create(filepath.Join(staged, taken.next(letter.To)), text); err != nil {
			return err
		}
	}
	if err := ready(); err != nil {
		return err
	}
	// Rename does not replace a folder, even an empty one.
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		if err := os.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err = os.Rename(staged, dir)
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err // without the hidden folder's name
	}
	return err
}

// create never overwrites, even where a file system takes two names for one.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err := file.WriteString(text); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}
