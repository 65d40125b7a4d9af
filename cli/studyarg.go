package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/varicat/study"
)

// study loads the study that an argument names: a file, "-", or a built-in's name.
func (r *run) study(arg string) (*study.Study, error) {
	return study.LoadWith(arg, r.open, func(note string) { r.notef("%s", note) })
}

// completeStudy is the ValidArgsFunction of a command that takes a study. The
// shell offers files when no built-in's name fits.
func completeStudy(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := slices.DeleteFunc(study.Builtins(), func(name string) bool { return !strings.HasPrefix(name, typed) })
	return names, cobra.ShellCompDirectiveDefault
}
