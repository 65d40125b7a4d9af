package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// removeAll removes what it can of a folder. On Windows, os.RemoveAll needs a newer
// call than os.Remove does, and gives up where that is not implemented, as under Wine.
func removeAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	var paths []string
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // it follows no links
		paths = append(paths, path)
		return nil
	})
	for _, path := range slices.Backward(paths) {
		_ = os.Remove(path)
	}
}
