//go:build !windows

package private

import "os"

func create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func restrict(path string) error { return os.Chmod(path, 0o600) }
