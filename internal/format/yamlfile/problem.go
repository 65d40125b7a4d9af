package yamlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
)

// Problem is a fault at a place in a document. Checks work on decoded values
// and name the place by its path; [Document.Locate] finds its line and column.
type Problem struct {
	Path    []any // keys (string) and places in lists (int, from 0), outermost first
	Message string
}

// Error gives the path and the message: "phases[2].blocks: ...". It counts from 1.
func (p *Problem) Error() string {
	var b strings.Builder
	for _, step := range p.Path {
		if i, ok := step.(int); ok {
			fmt.Fprintf(&b, "[%d]", i+1)
		} else {
			fmt.Fprintf(&b, ".%s", step)
		}
	}
	return strings.TrimPrefix(b.String(), ".") + ": " + p.Message
}

// Errorf returns a problem at a key or a place in a list.
func Errorf(step any, format string, args ...any) error {
	return &Problem{Path: []any{step}, Message: fmt.Sprintf(format, args...)}
}

// At says that an error arose below the given path. It keeps nil as nil.
func At(err error, path ...any) error {
	if err == nil {
		return nil
	}
	if p, ok := errors.AsType[*Problem](err); ok {
		return &Problem{Path: slices.Concat(path, p.Path), Message: p.Message}
	}
	return &Problem{Path: slices.Clone(path), Message: err.Error()}
}

// Each checks every element of the list under a key, and returns the first problem.
func Each[T any](key string, list []T, check func(T) error) error {
	for i, element := range list {
		if err := check(element); err != nil {
			return At(err, key, i)
		}
	}
	return nil
}

// Unknown is the Problem of a name that is none of the known ones of its kind. It suggests one.
func Unknown(step any, kind, name string, known []string) error {
	return Errorf(step, "unknown %s %.60q; %s", kind, name, phrase.Hint(name, known))
}
