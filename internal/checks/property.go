package checks

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property tries a property on inputs from a fixed seed. To try others:
//
//	go test ./trials -rapid.seed 7 -rapid.checks 10000
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" { // rapid would draw one
		_ = seed.Set("1")
	}
	rapid.Check(t, property)
}
