package cli

import (
	"fmt"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/varicat"
	"example.org/varicat/internal/run/progress"
)

const progressDelay = 400 * time.Millisecond // shorter work shows no bar

func (a *app) addCommands(root *cobra.Command) {
	for _, c := range varicat.Commands() {
		if !root.ContainsGroup(c.Group) {
			root.AddGroup(&cobra.Group{ID: c.Group, Title: c.Group})
		}
		cmd := &cobra.Command{
			Use: strings.TrimSpace(c.Name + " " + c.Usage), GroupID: c.Group,
			Short: c.Summary, Long: c.Description, Example: c.Examples,
			RunE: func(cmd *cobra.Command, args []string) error { return a.run(cmd, c, args) },
		}
		for _, o := range c.Options() {
			if !o.Positional {
				addFlag(cmd.Flags(), o)
			}
			a.addCompletion(cmd, o)
		}
		root.AddCommand(cmd)
	}
}

func addFlag(flags *pflag.FlagSet, o varicat.Option) {
	help := o.Help
	if o.Value != "" {
		help = strings.Replace(help, o.Value, "`"+o.Value+"`", 1)
	}
	list := strings.FieldsFunc(o.Default, func(c rune) bool { return c == ',' })
	number, _ := strconv.ParseFloat(o.Default, 64) // no default is 0
	switch {
	case o.Repeated:
		flags.StringArrayP(o.Name, o.Short, list, help)
	case o.List:
		flags.StringSliceP(o.Name, o.Short, list, help)
	case o.Kind == varicat.KindBool:
		flags.BoolP(o.Name, o.Short, o.Default == "true", help)
	case o.Kind == varicat.KindInt:
		flags.IntP(o.Name, o.Short, int(number), help)
	case o.Kind == varicat.KindUint:
		flags.Uint64P(o.Name, o.Short, uint64(number), help)
	case o.Kind == varicat.KindFloat:
		flags.Float64P(o.Name, o.Short, number, help)
	default:
		flags.StringP(o.Name, o.Short, o.Default, help)
	}
	flag := flags.Lookup(o.Name)
	flag.Annotations = map[string][]string{headingKey: {o.Heading}}
	readAsDecimal(flag)
}

func (a *app) run(cmd *cobra.Command, c varicat.Command, args []string) error {
	texts, err := c.NameArguments(expandWildcards(args))
	if err != nil {
		return err
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if list, ok := f.Value.(pflag.SliceValue); ok {
			texts[f.Name] = list.GetSlice()
		} else if f.Name != "help" {
			texts[f.Name] = []string{f.Value.String()}
		}
	})
	if texts["out"] != nil {
		signal.Ignore(syscall.SIGPIPE) // `| head` must not cost the folder
	}
	_, err = c.Run(cmd.Context(), a.environment(), texts, nil)
	return err
}

// environment connects a command to the standard streams, with a progress bar if standard error is a terminal.
func (a *app) environment() varicat.Environment {
	env := varicat.Environment{
		Catalog: a.models, Stdin: a.stdin, Stdout: a.stdout,
		Terminal: isTerminal(a.stdout), Width: terminalWidth(a.stdout),
	}
	messages := a.stderr
	if isTerminal(a.stderr) {
		meter := progress.New(a.stderr, progressDelay)
		env.Progress, messages = meter.Stage, meter.Sharing(a.stderr)
		if env.Terminal {
			env.Stdout = meter.Sharing(a.stdout)
		}
	}
	env.Notify = func(note string) { fmt.Fprintln(messages, a.wrap(note)) }
	return env
}
