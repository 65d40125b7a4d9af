// Package phrase words the parts of messages: lists, labels, and hints for a mistyped name.
package phrase

import (
	"slices"
	"strings"
)

// Join is strings.Join without the empty parts.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}

// Assuming names a model, with what it was allowed to know ahead of time.
func Assuming(model, assumes string) string {
	if assumes == "" {
		return model
	}
	return model + " (" + assumes + ")"
}

// Series lists one part or more with a conjunction: "a, b and c".
func Series(conjunction string, parts []string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " " + conjunction + " " + parts[last]
	}
	return parts[0]
}

// Prefixed puts a prefix before each name: p_low, p_high.
func Prefixed(prefix string, names []string) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = prefix + name
	}
	return all
}
