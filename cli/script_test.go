package cli

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/varicat/models"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"varicat": func() { Main(models.All()...) }})
}

// TestScripts runs the command lines in testdata/script as a user would.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script"})
}
