package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	mostListed  = 30  // names shown before the list is cut
	longestName = 200 // bytes; anything longer is no typo, and slow to compare
)

// Nearest returns the known name that typed is most likely a slip for.
func Nearest(typed string, known []string) (name string, ok bool) {
	if len(typed) > longestName {
		return "", false
	}
	best := (len(typed)+2)/3 + 1
	for _, k := range known {
		if d := editDistance(strings.ToLower(typed), strings.ToLower(k)); d < best && d < len(k) {
			name, best, ok = k, d, true
		}
	}
	return name, ok
}

// editDistance counts the edits between two names, and two swapped letters as one.
func editDistance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// Hint gives the likely fix for an unknown name, and what is allowed:
// `did you mean "blocks"? Choose from: name, items, blocks`.
func Hint(typed string, known []string) string {
	if name, ok := Nearest(typed, known); ok {
		return fmt.Sprintf("did you mean %q? Choose from: %s", name, List(known))
	}
	return "choose from: " + List(known)
}

// List joins names with commas, and cuts a list too long to read.
func List(names []string) string {
	if len(names) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostListed], ", "), len(names)-mostListed)
	}
	return strings.Join(names, ", ")
}
