// Command varicat designs, runs and explains studies of category learning.
package main

import (
	"example.org/varicat/cli"
	"example.org/varicat/models"
)

func main() { cli.Main(models.All()...) }
