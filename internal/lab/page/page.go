// Package page holds the participant's and the researcher's web pages. They are
// served as written, with no build step.
package page

import "embed"

// Files has index.html, researcher.html, and their scripts and styles under static.
//
//go:embed index.html researcher.html static
var Files embed.FS
