package cli

import "github.com/spf13/cobra"

// addCommands lists the commands, each of which has a file of its own, in the order of a study's life.
func (a *app) addCommands(root *cobra.Command) {
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			cmd.Flags().VisitAll(readAsDecimal)
			completeOthers(cmd)
			root.AddCommand(cmd)
		}
	}
	group("Start", a.reproduceCommand(), a.initCommand(), a.studiesCommand(), a.modelsCommand())
	group("Simulate", a.simulateCommand(), a.sweepCommand(), a.phenomenaCommand())
	group("Plan", a.powerCommand(), a.recoverCommand(), a.designCommand(), a.teachCommand())
	group("Run people", a.serveCommand(), a.exportCommand())
	group("Explain the data", a.analyzeCommand(), a.predictCommand(), a.fitCommand(), a.compareCommand())
}
