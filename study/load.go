package study

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
)

//go:embed builtin/*.yaml
var builtins embed.FS

// Builtins lists the names of the built-in studies, sorted.
func Builtins() []string {
	files, _ := builtins.ReadDir("builtin") // it is embedded, so it is there
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = strings.TrimSuffix(f.Name(), ".yaml")
	}
	slices.Sort(names)
	return names
}

// BuiltinFile returns the commented study file of a built-in study.
func BuiltinFile(name string) ([]byte, error) {
	data, err := builtins.ReadFile("builtin/" + strings.ToLower(name) + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("no built-in study is called %q; %s", name, phrase.Hint(name, Builtins()))
	}
	return data, nil
}

// Builtin returns a built-in study, whatever files there are.
func Builtin(name string) (*Study, error) {
	data, err := BuiltinFile(name)
	if err != nil {
		return nil, err
	}
	return Parse(name, data)
}

// Load reads a study file or, if there is no file of that name, a built-in study.
func Load(name string) (*Study, error) {
	return LoadWith(name, func(path string) (io.ReadCloser, error) { return os.Open(path) }, func(string) {})
}

// LoadWith is [Load] with a function that opens the study file and the tables
// of items that it names, and one that is told what in a table was passed over.
func LoadWith(name string, open func(path string) (io.ReadCloser, error), note func(string)) (*Study, error) {
	info, err := os.Stat(name)
	folder := err == nil && info.IsDir()
	if data, unknown := BuiltinFile(name); unknown == nil && (folder || err != nil) {
		return Parse(name, data)
	}
	if folder {
		return nil, fmt.Errorf("%s is a folder; name a study file, or a built-in study: %s", name, phrase.List(Builtins()))
	}
	data, err := readFile(name, open)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(name + ".yaml"); err == nil {
			return nil, fmt.Errorf("%q is neither a file nor a built-in study; did you mean %q?", name, name+".yaml")
		}
		return nil, fmt.Errorf("%q is neither a file nor a built-in study; %s", name, phrase.Hint(name, Builtins()))
	}
	if err != nil {
		return nil, err
	}
	return (&reader{name: name, open: open, note: note, tables: map[string]*itemTable{}}).read(data)
}

// Parse reads a study file that stands alone, such as [Study.Marshal] writes.
// It opens no other file. Errors give the name with a line and a column.
func Parse(name string, data []byte) (*Study, error) {
	if len(data) > maxBytes {
		return nil, tooLarge(name)
	}
	return (&reader{name: name, note: func(string) {}, tables: map[string]*itemTable{}}).read(data)
}

func readFile(path string, open func(string) (io.ReadCloser, error)) ([]byte, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if len(data) > maxBytes {
		return nil, tooLarge(path)
	}
	return data, err
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than %d MiB, the limit for a study file or a table of items", shown(name), maxBytes>>20)
}
