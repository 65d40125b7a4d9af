package trials

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/varicat/internal/format/sheet"
)

var (
	dataEndings  = []string{".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson"}
	textEndings  = []string{".txt", ".dat"} // which may also be notes or logs
	otherEndings = []string{".tab", ".xls", ".xlsm", ".ods", ".gz", ".zip", ".mat", ".rds", ".rdata", ".sav"}
	rowToALine   = []string{".csv", ".tsv", ".txt", ".dat", ".jsonl", ".ndjson"}
)

// dataFile is one input. Its name stands in for a participant column.
type dataFile struct {
	path, name string
	optional   bool // a text file in a folder, which is passed over if it holds no trials

	named     bool // it has a participant column, or --map says what stands for one
	byVaricat bool // simulate or export wrote it, so its columns mean what they say

	rows              int // that were kept
	firstRow          int32
	unmapped, watched []*unmapped
	part              int   // of JSON, which the first row is in
	laterPart         int32 // the first row in another
}

func (f *dataFile) title() string {
	if f.path == "-" {
		return "standard input"
	}
	return f.path
}

// listFiles expands folders, and refuses what is plainly past the limits. It
// also lists what it passed over in a folder that may hold data.
func listFiles(paths []string, others ...string) (files []*dataFile, passed []string, err error) {
	if len(paths) == 0 {
		return nil, nil, errors.New("no data were given; name a file or a folder, or - for standard input")
	}
	for _, path := range paths {
		found := []*dataFile{{path: path}}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			var unread []string
			if found, unread, err = listFolder(path, others); err != nil {
				return nil, nil, err
			}
			passed = append(passed, unread...)
		}
		files = append(files, found...)
	}
	all, uses := make([]string, len(files)), map[string]int{}
	for i, f := range files {
		all[i], f.name = f.path, strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
		if !f.optional {
			uses[f.name]++
		}
	}
	for _, f := range files {
		if f.path == "-" {
			f.name = "stdin"
		} else if uses[f.name] > 1 { // such as p01/data.csv and p02/data.csv
			f.name = filepath.ToSlash(strings.TrimSuffix(f.path, filepath.Ext(f.path)))
		}
	}
	return files, passed, cmp.Or(checkDistinct(all), checkSize(all))
}

// checkDistinct refuses one file by two paths.
func checkDistinct(paths []string) error {
	type file struct {
		path string
		info os.FileInfo
	}
	given, alike := map[string]bool{}, map[[2]int64][]file{}
	for _, path := range paths {
		if given[filepath.Clean(path)] {
			return fmt.Errorf("%s is given twice", path)
		}
		given[filepath.Clean(path)] = true
		if info, err := os.Stat(path); err == nil { // a file that cannot be read is reported later
			key := [2]int64{info.Size(), info.ModTime().UnixNano()}
			if i := slices.IndexFunc(alike[key], func(other file) bool { return os.SameFile(info, other.info) }); i >= 0 {
				return fmt.Errorf("%s and %s are one file, which is given twice", alike[key][i].path, path)
			}
			alike[key] = append(alike[key], file{path, info})
		}
	}
	return nil
}

// listFolder gives a folder's data files. Text files come last, and only if
// they turn out to hold trials, unless there is nothing else.
func listFolder(folder string, others []string) (files []*dataFile, passed []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, err
	}
	var notTrials []os.FileInfo
	for _, path := range others {
		info, _ := os.Stat(path)
		notTrials = append(notTrials, info)
	}
	var data, text []string
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), filepath.Join(folder, entry.Name())
		// Editors leave .hidden and ~$locked files, and a result folder has its run.json.
		if name[0] == '.' || name[0] == '~' || name == "run.json" {
			continue
		}
		info, _ := os.Stat(path) // a file that cannot be read is reported later
		switch ending := filepath.Ext(name); {
		case slices.ContainsFunc(notTrials, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
		case entry.IsDir(), slices.Contains(otherEndings, ending), name == "readme.txt":
			passed = append(passed, path)
		case slices.Contains(dataEndings, ending):
			data = append(data, path)
		case slices.Contains(textEndings, ending):
			text = append(text, path)
		}
	}
	if len(data)+len(text) == 0 {
		return nil, nil, fmt.Errorf("the folder %s has no file that ends in %s; name the files themselves", folder, strings.Join(slices.Concat(dataEndings, textEndings), ", "))
	}
	for i, paths := range [][]string{data, text} {
		slices.SortStableFunc(paths, natural())
		for _, path := range paths {
			files = append(files, &dataFile{path: path, optional: i == 1 && len(data) > 0})
		}
	}
	return files, passed, nil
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
