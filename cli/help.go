package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	helpWidth  = 80
	headingKey = "heading" // of a flag's annotation
)

// The headings under which help lists the flags that commands share, in their order there.
const (
	ownFlags     = "Flags"
	readingFlags = "Flags for reading data"
	outputFlags  = "Flags for results"
	sharingFlags = "Flags for long runs"
)

// flagsUnder gives cmd the flags that define makes, to be listed under a heading of their own.
func flagsUnder(cmd *cobra.Command, heading string, define func(*pflag.FlagSet)) {
	flags := newFlagList()
	define(flags)
	flags.VisitAll(func(f *pflag.Flag) { f.Annotations = map[string][]string{headingKey: {heading}} })
	cmd.Flags().AddFlagSet(flags)
}

func newFlagList() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	return flags
}

// flagHelp lists the command's flags under one heading; it is empty if there are none.
func flagHelp(cmd *cobra.Command, heading string) string {
	listed := newFlagList()
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		own := append(f.Annotations[headingKey], ownFlags)[0]
		if own == heading && f.Name != "help" {
			listed.AddFlag(f)
		}
	})
	return listed.FlagUsagesWrapped(helpWidth)
}

// usage follows a command's description in its help.
func usage(cmd *cobra.Command) error {
	var help strings.Builder
	section := func(heading, text string) {
		if text != "" {
			fmt.Fprintf(&help, "\n%s:\n%s\n", heading, strings.TrimRight(text, "\n"))
		}
	}
	line := strings.TrimSuffix(cmd.UseLine(), " [flags]")
	if cmd.HasSubCommands() {
		line += " COMMAND"
	}
	fmt.Fprintf(&help, "Usage:\n  %s [flags]\n", line)
	section("Examples", cmd.Example)
	for _, group := range append(cmd.Groups(), &cobra.Group{Title: "More"}) {
		var list strings.Builder
		for _, sub := range cmd.Commands() {
			if sub.GroupID == group.ID && sub.IsAvailableCommand() {
				fmt.Fprintf(&list, "  %-10s  %s\n", sub.Name(), sub.Short)
			}
		}
		section(group.Title, list.String())
	}
	for _, heading := range []string{ownFlags, readingFlags, outputFlags, sharingFlags} {
		section(heading, flagHelp(cmd, heading))
	}
	if cmd.HasSubCommands() {
		fmt.Fprintf(&help, "\nSee '%s COMMAND --help' for a command's flags and examples.\n", cmd.CommandPath())
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), help.String())
	return err
}
