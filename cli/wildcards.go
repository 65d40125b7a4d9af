package cli

import (
	"path/filepath"
	"runtime"
	"strings"
)

// expandWildcards does on Windows what the shell does elsewhere. No file's name has * or ? there.
func expandWildcards(args []string) (expanded []string) {
	if runtime.GOOS != "windows" {
		return args
	}
	for _, arg := range args {
		var matches []string
		if strings.ContainsAny(arg, "*?") {
			matches, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]")) // a bracket stands for itself
		}
		if matches == nil {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
