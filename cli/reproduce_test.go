package cli

import (
	"strings"
	"testing"

	"example.org/varicat/models"
)

func TestReproduceExitsWithOneIfAClaimFails(t *testing.T) {
	all := models.All()
	for i := range all {
		if all[i].Name == "density" {
			all[i].New = models.Guess().New
		}
	}
	var stdout, stderr strings.Builder
	status := execute(t.Context(), all, []string{"reproduce"}, nil, &stdout, &stderr)
	if status != 1 || strings.Count(stdout.String(), ",FALSE\n") != 1 || !strings.Contains(stderr.String(), "1 of 21 claims") {
		t.Errorf("status %d:\n%s%s", status, &stdout, &stderr)
	}
}
