package cli

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/varicat/study"
)

// offer has the shell complete a flag's value from a list.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // it fails only for an unknown flag
}

// completeOthers serves the flags that have no completion of their own. Only a path gets file names.
func completeOthers(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		_, has := cmd.GetFlagCompletionFunc(f.Name)
		if kind, _ := pflag.UnquoteUsage(f); has || kind == "file" || kind == "folder" {
			return
		}
		_ = cmd.RegisterFlagCompletionFunc(f.Name, func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return namesInStudy(f.Name, args), cobra.ShellCompDirectiveNoFileComp
		})
	})
}

// namesInStudy lists the items, categories or conditions of the study that the command names.
func namesInStudy(flag string, args []string) (names []string) {
	if len(args) == 0 || args[0] == "-" || !slices.Contains([]string{"item", "category", "condition"}, flag) {
		return nil
	}
	s, err := study.Load(args[0])
	if err != nil {
		return nil
	}
	if flag == "category" {
		return s.Categories
	}
	for _, c := range s.Conditions {
		if flag == "condition" {
			names = append(names, c.Name)
			continue
		}
		for _, item := range c.Items {
			names = append(names, item.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
