package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"varicat": func() { Main() }})
}

// TestScripts runs the command lines in testdata/script as a user would.
func TestScripts(t *testing.T) {
	dir := filepath.Join("testdata", "script")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("no scripts")
	}
	testscript.Run(t, testscript.Params{Dir: dir})
}
