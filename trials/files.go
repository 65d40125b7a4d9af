package trials

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"example.org/varicat/internal/sheet"
)

var (
	dataEndings = []string{".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson"}
	rowToALine  = []string{".csv", ".tsv", ".txt", ".jsonl", ".ndjson"}
)

// dataFile is one input. Its name stands in for a participant column.
type dataFile struct {
	path, name string
	number     int // from 1
}

// listFiles expands folders, and refuses what is plainly past the limits.
func listFiles(paths []string, items string) ([]dataFile, error) {
	if len(paths) == 0 {
		return nil, errors.New("no data were given; name a file or a folder, or - for standard input")
	}
	var all []string
	for _, path := range paths {
		found := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if found, err = listFolder(path, items); err != nil {
				return nil, err
			}
		}
		all = append(all, found...)
	}
	files := make([]dataFile, len(all))
	uses, given := map[string]int{}, map[string]bool{}
	for i, path := range all {
		if given[filepath.Clean(path)] {
			return nil, fmt.Errorf("%s is given twice", path)
		}
		given[filepath.Clean(path)] = true
		files[i] = dataFile{path, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), i + 1}
		uses[files[i].name]++
	}
	for i, f := range files {
		if f.path == "-" {
			files[i].name = "stdin"
		} else if uses[f.name] > 1 { // such as p01/data.csv and p02/data.csv
			files[i].name = filepath.ToSlash(strings.TrimSuffix(f.path, filepath.Ext(f.path)))
		}
	}
	return files, checkSize(all)
}

func listFolder(folder, items string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	itemsFile, _ := os.Stat(items)
	var paths []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		// Editors leave .hidden and ~$locked files, and a result folder has its run.json.
		if entry.IsDir() || name[0] == '.' || name[0] == '~' || name == "run.json" ||
			!slices.Contains(dataEndings, strings.ToLower(filepath.Ext(name))) {
			continue
		}
		if info, err := os.Stat(path); err != nil || !os.SameFile(info, itemsFile) {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("the folder %s has no file that ends in %s; name the files themselves", folder, strings.Join(dataEndings, ", "))
	}
	order := collate.New(language.Und, collate.Numeric) // day2 before day10
	slices.SortStableFunc(paths, order.CompareString)
	return paths, nil
}

// checkSize spares the wait for a refusal. Other inputs meet the limits as they are read.
func checkSize(paths []string) error {
	var size int64
	var text []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			size += info.Size()
			if slices.Contains(rowToALine, strings.ToLower(filepath.Ext(path))) {
				text = append(text, path)
			}
		}
	}
	if size > sheet.MaxBytes {
		return errTooBig
	}
	if size < 2*sheet.MaxRows {
		return nil
	}
	var count rowCounter
	for _, path := range text {
		if file, err := os.Open(path); err == nil { // a file that cannot be read is reported later
			count.rows, count.quoted = count.rows-1, false // less the header
			_, _ = io.Copy(&count, file)
			_ = file.Close()
		}
	}
	if count.rows > sheet.MaxRows {
		return sheet.ErrTooManyRows
	}
	return nil
}

// rowCounter counts the line ends outside quotes.
type rowCounter struct {
	rows   int
	quoted bool
}

func (c *rowCounter) Write(p []byte) (int, error) {
	for rest, more := p, true; more; c.quoted = c.quoted != more {
		var part []byte
		if part, rest, more = bytes.Cut(rest, []byte(`"`)); !c.quoted {
			c.rows += bytes.Count(part, []byte("\n"))
		}
	}
	return len(p), nil
}
