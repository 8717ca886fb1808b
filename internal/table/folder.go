package table

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
)

// Files replaces each folder among names by the tables in it, in order of name.
// It also returns what else those folders hold, apart from hidden files.
func Files(names []string) (files, leftOut []string, err error) {
	for _, name := range names {
		if name == "" {
			return nil, nil, fault.Missing("", "the name of the file is empty")
		}
		info, err := os.Stat(name)
		if name == "-" || err == nil && !info.IsDir() {
			files = append(files, name)
			continue
		}
		entries, err := os.ReadDir(name)
		if err != nil {
			return nil, nil, Blame(name, err)
		}
		before := len(files)
		for _, entry := range entries {
			path := filepath.Join(name, entry.Name())
			info, err := os.Stat(path)
			switch {
			case strings.HasPrefix(entry.Name(), "."), strings.HasPrefix(entry.Name(), "~$"): // Excel names its lock files ~$NAME
			case isTableName(path) && (err != nil || info.Mode().IsRegular()):
				files = append(files, path)
			default:
				leftOut = append(leftOut, path)
			}
		}
		if len(files) == before {
			return nil, nil, fault.Hint(fault.Missing("", "the folder %s has no tables", name),
				"their names end in .jsonl, .json, .csv, .tsv, .parquet or .xlsx, and folders inside it are not read")
		}
	}
	return files, leftOut, nil
}

func isTableName(name string) bool {
	return slices.Contains([]string{".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".tab", ".parquet", ".pq", ".xlsx", ".xlsm"}, textExtension(name))
}

// textExtension returns the extension that a file has once it is unpacked.
func textExtension(name string) string {
	if extension := extensionOf(name); extension == ".gz" || extension == ".zst" {
		name = name[:len(name)-len(extension)]
	}
	return extensionOf(name)
}
