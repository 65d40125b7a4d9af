package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"example.org/varicat"
	"example.org/varicat/internal/checks"
	"example.org/varicat/models"
)

func allCommands() []*cobra.Command { return (&app{models: models.All()}).root().Commands() }

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := execute(context.Background(), models.All(), args, nil, &stdout, &stderr); status != 0 {
		t.Fatalf("%v: %s", args, stderr.String())
	}
	return stdout.String()
}

func TestHelpFitsATerminalAndHasExamples(t *testing.T) {
	pages := []string{printed(t, "--help")}
	for _, cmd := range allCommands() {
		pages = append(pages, printed(t, cmd.Name(), "--help"))
		if !strings.Contains(cmd.Example, "varicat "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
	for line := range strings.Lines(strings.Join(pages, "")) {
		if utf8.RuneCountInString(line) > helpWidth+1 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestExamplesUseFlagsThatExist(t *testing.T) {
	for _, cmd := range allCommands() {
		for line := range strings.Lines(strings.ReplaceAll(cmd.Example, "\\\n", "")) {
			for piece := range strings.SplitSeq(line, "|") {
				words := strings.Fields(piece)
				if len(words) == 0 || words[0] != "varicat" {
					continue
				}
				found, args, err := (&app{models: models.All()}).root().Find(words[1:])
				if err == nil {
					err = found.ParseFlags(args)
				}
				if err != nil {
					t.Errorf("%s: %v", strings.TrimSpace(line), err)
				}
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"simulate vari":                     "variability-triad",
		"simulate shj -m gcm,alc":           "gcm,alcove",
		"simulate shj -m alcove --set rate": "rate_weights=",
		"fit data.csv -m gcm --free b":      "bias",
		"fit --means m.csv --study five":    "five-four",
		"models sus":                        "sustain",
		"serve nes":                         "nested",
		"simulate shj --format j":           "json",
		"simulate shj --by bl":              "block",
	} {
		if got := printed(t, strings.Fields(cobra.ShellCompRequestCmd+" "+line)...); !strings.Contains(got, want) {
			t.Errorf("%s offers %q, not %s", line, got, want)
		}
	}
}

// The manual gives each flag once, however many commands take it.
func TestManualIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("\n| command | does |\n|---|---|\n")
	takers, rows := map[string][]string{}, map[string][]string{} // by row, and by heading
	for _, command := range varicat.Commands() {
		fmt.Fprintf(&page, "| `%s` | %s |\n", strings.TrimSpace(command.Name+" "+command.Usage), command.Summary)
		for _, o := range command.Options() {
			if o.Positional {
				continue
			}
			row := manualRow(o)
			if takers[row] == nil {
				rows[o.Heading] = append(rows[o.Heading], row)
			}
			takers[row] = append(takers[row], command.Name)
		}
	}
	page.WriteString("\n## Flags\n\n| commands | flag | meaning |\n|---|---|---|\n")
	for _, row := range rows[""] {
		fmt.Fprintf(&page, "| %s %s\n", strings.Join(takers[row], ", "), row)
	}
	for _, heading := range slices.Sorted(maps.Keys(rows))[1:] {
		fmt.Fprintf(&page, "\n## %s\n\nOf %s.\n\n| flag | meaning |\n|---|---|\n%s\n", heading, strings.Join(takers[rows[heading][0]], ", "), strings.Join(rows[heading], "\n"))
	}
	checks.Generated(t, "../docs/commands.md", page.String())
}

func manualRow(o varicat.Option) string {
	name, help := "`--"+o.Name+"`", strings.ReplaceAll(o.Help, "|", `\|`)
	if o.Short != "" {
		name += ", `-" + o.Short + "`"
	}
	if o.Name == "by" {
		help = "what a row is: " + strings.Join(o.Choices, ", ")
	}
	if o.Default != "" {
		help += " (default: " + o.Default + ")"
	}
	return "| " + name + " | " + help + " |"
}
