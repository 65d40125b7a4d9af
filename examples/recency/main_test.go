package main

import (
	"testing"

	"example.org/varicat/model/modeltest"
)

func TestRecency(t *testing.T) { modeltest.Run(t, recencyModel()) }
