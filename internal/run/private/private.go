// Package private makes files that only their owner can open: by their mode
// on Unix, and by an access list on Windows, where a mode keeps nobody out.
package private

import (
	"errors"
	"io/fs"
	"os"
)

// Create makes a new file, open for writing, that is private from its first moment.
// It fails with [fs.ErrExist] if the name is taken.
func Create(path string) (*os.File, error) { return create(path) }

// Ensure makes an existing file private, or else creates an empty one. It does not
// open an existing file, as closing that would drop this process's locks on it.
func Ensure(path string) error {
	file, err := Create(path)
	if errors.Is(err, fs.ErrExist) {
		return restrict(path)
	} else if err != nil {
		return err
	}
	return file.Close()
}
