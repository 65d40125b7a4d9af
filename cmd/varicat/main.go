// Command varicat designs, runs and explains studies of category learning.
package main

import (
	"example.org/varicat/cli"
)

func main() { cli.Main() }
