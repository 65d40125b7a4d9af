package varicat

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Commands describes all commands, in the order of a study's life. The flags,
// the help, the manual and the R and Python functions are made from it.
func Commands() []Command {
	var all []Command
	group := func(title string, commands ...Command) {
		for _, c := range commands {
			c.Group = title
			all = append(all, c)
		}
	}
	group("Start", reproduceCommand, initCommand, studiesCommand, modelsCommand)
	group("Simulate", simulateCommand, sweepCommand, phenomenaCommand)
	group("Plan", powerCommand, recoverCommand, designCommand, teachCommand)
	group("Run people", serveCommand, exportCommand)
	group("Explain the data", tidyCommand, analyzeCommand, inferCommand, fitCommand, compareCommand, predictCommand)
	return all
}

// Command describes one command.
type Command struct {
	Name        string
	Group       string // the heading under which it is listed
	Usage       string // what follows its name on a command line
	Summary     string // one line
	Description string
	Examples    string // command lines

	options      action // a nil pointer to its options
	searches     bool   // it allocates much and keeps little, so the garbage collector is tuned for it
	argumentHint string // what to do in place of giving more arguments than it takes
}

// action is a pointer to the options of a command.
type action interface {
	run(*run) error
	environment() *Environment
}

// Options describes the command's arguments and flags, in the order of its help.
func (c Command) Options() []Option {
	return slices.DeleteFunc(c.fields(), func(o Option) bool { return o.omitted })
}

func (c Command) fields() []Option { return optionsOf(reflect.TypeOf(c.options).Elem(), nil, "") }

// Run runs the command on options that are named at run time. Texts has those that
// were given, each with its values as a command line spells them. Inputs may
// stand in for the texts of options of KindInput.
func (c Command) Run(ctx context.Context, env Environment, texts map[string][]string, inputs map[string][]Input) (*Result, error) {
	options := reflect.New(reflect.TypeOf(c.options).Elem()).Interface().(action)
	*options.environment() = env
	r := newRun(c, options)
	r.typed = texts
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(texts)), slices.Sorted(maps.Keys(inputs))) {
		i := slices.IndexFunc(r.fields, func(o Option) bool { return o.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%s has no flag --%s", c.Name, name)
		}
		o := r.fields[i]
		var err error
		if in, ok := inputs[name]; ok {
			err = o.setInputs(r.field(o), in)
		} else {
			err = o.set(r.field(o), texts[name])
		}
		if err != nil {
			return nil, err
		}
	}
	return r.execute(ctx)
}

// NameArguments deals a command line's arguments to the options that are positional.
func (c Command) NameArguments(arguments []string) (map[string][]string, error) {
	named, rest := map[string][]string{}, arguments
	for _, o := range c.Options() {
		switch {
		case !o.Positional:
		case o.Name == "study" && !o.Optional && len(arguments) != 1:
			return nil, fmt.Errorf("%s takes one study, a file or a built-in's name (see 'varicat studies'), and got %d; lists such as -m a,b have no spaces", c.Name, len(arguments))
		case len(rest) == 0:
		case o.List:
			named[o.Name], rest = rest, nil
		default:
			named[o.Name], rest = rest[:1], rest[1:]
		}
	}
	if len(rest) > 0 {
		return nil, fmt.Errorf("%s takes no %q; %s", c.Name, rest[0], cmp.Or(c.argumentHint, "see 'varicat "+c.Name+" --help'"))
	}
	return named, nil
}

// call runs the command for a Go caller.
func (c Command) call(ctx context.Context, options action) (*Result, error) {
	return newRun(c, options).execute(ctx)
}
