package cli

import "github.com/spf13/cobra"

// commands lists the commands, each of which has a file of its own.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.reproduceCommand(),
		a.initCommand(),
		a.studiesCommand(),
		a.phenomenaCommand(),
		a.modelsCommand(),
		a.simulateCommand(),
		a.predictCommand(),
		a.fitCommand(),
		a.compareCommand(),
		a.analyzeCommand(),
		a.serveCommand(),
		a.exportCommand(),
		a.sweepCommand(),
		a.powerCommand(),
		a.recoverCommand(),
		a.designCommand(),
		a.teachCommand(),
	}
}
