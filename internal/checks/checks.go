// Package checks holds what the tests of several packages share.
package checks

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Lacks skips a test for want of something, and says what. In CI nothing may be skipped.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Program returns the path of a program that a test needs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, name)
	}
	return path
}

// Page returns the text of a page of the manual, with the line ends that it has in git.
func Page(t testing.TB, path string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

// Code returns a page's fenced blocks in one language.
func Code(t testing.TB, page, language string) (blocks []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(Page(t, page), -1) {
		blocks = append(blocks, match[1])
	}
	if blocks == nil {
		t.Fatalf("%s has no %s", page, language)
	}
	return blocks
}

// Generated checks that a page, after its marker, holds the given text.
// With UPDATE=true in the environment it writes the text there instead.
func Generated(t testing.TB, path, text string) {
	t.Helper()
	const marker = "<!-- The rest is generated: UPDATE=true go test ./... -run Manual -->\n"
	written, generated, _ := strings.Cut(Page(t, path), marker)
	if os.Getenv("UPDATE") == "true" {
		if err := os.WriteFile(path, []byte(written+marker+text), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if generated != text {
		t.Errorf("%s is out of date; run UPDATE=true go test ./... -run Manual", path)
	}
}
