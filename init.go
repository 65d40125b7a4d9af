package varicat

import (
	"context"
	_ "embed" // for the starter
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/run/folder"
	"example.org/varicat/study"
)

//go:embed starter.yaml
var starter []byte

// InitOptions are the options of [Init].
type InitOptions struct {
	Study Input  `arg:"study" is:"optional" help:"the built-in study to copy, or a study in memory to write out"`
	File  string `arg:"file" is:"optional" help:"the file to write"`
	Force bool   `flag:"force" help:"replace FILE if it exists"`
	Environment
}

// Init makes a commented study file to edit.
func Init(ctx context.Context, o InitOptions) (*Result, error) { return initCommand.call(ctx, &o) }

var initCommand = Command{
	Name: "init", Usage: "[STUDY] [FILE]", options: (*InitOptions)(nil),
	Summary: "Write a commented study file to edit",
	Description: `Write a commented study file to edit: a copy of the built-in STUDY, or else a
starter.

Without a FILE it goes to STUDY.yaml or study.yaml, or to standard output if
that is a pipe or a file.`,
	Examples: `  varicat init my-study.yaml
  varicat init variability wider-gap.yaml`,
}

func (o *InitOptions) run(r *run) error {
	var args []string
	if r.given("study") {
		args = append(args, pathOf(o.Study))
	}
	if r.given("file") {
		args = append(args, o.File)
	}
	text, path, err := r.template(args, o.Terminal)
	if err != nil {
		return err
	}
	if path == "-" {
		return r.printStudy(text)
	}
	if err := create(path, text, o.Force); err != nil {
		return err
	}
	r.result.Study = text
	r.tellf("Wrote %s. Edit it, then check it with: varicat studies %[1]s", path)
	return nil
}

// template returns the text that the arguments ask for, and where it goes.
func (r *run) template(args []string, terminal bool) (text []byte, path string, err error) {
	text, name := starter, "study"
	if len(args) > 0 && r.memory[args[0]].Input != nil {
		s, err := r.study(args[0])
		if err == nil {
			text, err = s.Marshal()
		}
		if args = args[1:]; err != nil {
			return nil, "", err
		}
	} else if len(args) > 0 {
		builtin, unknown := study.BuiltinFile(args[0])
		_, slip := phrase.Nearest(args[0], study.Builtins())
		switch {
		case unknown == nil:
			text, name, args = builtin, args[0], args[1:]
		case len(args) == 2 || slip && filepath.Ext(args[0]) == "":
			return nil, "", unknown
		}
	}
	switch {
	case len(args) == 0 && terminal:
		return text, name + ".yaml", nil
	case len(args) == 0 || args[0] == "-":
		return text, "-", nil
	}
	if info, err := os.Stat(args[0]); args[0] == "" || err == nil && info.IsDir() {
		return text, filepath.Join(args[0], name+".yaml"), nil
	}
	if filepath.Ext(args[0]) == "" {
		return text, args[0] + ".yaml", nil
	}
	return text, args[0], nil
}

// create writes a new file, or with force replaces one.
func create(path string, text []byte, force bool) error {
	mode := os.O_EXCL
	if force {
		mode = os.O_TRUNC
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists; name another file, or add --force to replace it", path)
	}
	if err == nil {
		_, err = f.Write(text)
		if err = errors.Join(err, f.Close()); err != nil && !force {
			_ = os.Remove(path) // half a study is worse than none
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, folder.Plain(err))
	}
	return nil
}
