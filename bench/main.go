//go:build unix

// Command bench times varicat's models and commands, through the library and
// through the binary, beside the peers that are installed. Run it from a checkout:
//
//	go run ./bench [peers] [models] [commands] [scaling] [fits] [optima] [groups]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"example.org/varicat/internal/format/table"
)

// bench is one run of the benchmarks.
type bench struct {
	dir     string // for scratch files
	binary  string
	python  string
	before  string  // an earlier binary
	data    string  // a file with the flags that read it
	only    string  // a part of the names of the rows to time
	seconds float64 // that a measurement should take
	repeats int
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == launchWord {
		if err := launch(os.Args[2:]); err != nil {
			log.Fatal(err)
		}
		return
	}
	b := &bench{}
	flag.StringVar(&b.python, "python", "python3", "a Python that has NumPy")
	flag.StringVar(&b.before, "before", "", "the full `path` of an earlier varicat, to time its fits too")
	flag.StringVar(&b.data, "data", "", "a `file and the flags` that read it, to fit in place of simulated people")
	flag.StringVar(&b.only, "only", "", "time only the rows whose name has this `text`")
	flag.Float64Var(&b.seconds, "seconds", 0.3, "how long each measurement should take")
	flag.IntVar(&b.repeats, "repeats", 3, "how often to take each measurement; the best counts")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(wanted []string) (err error) {
	sections := map[string]func() (*table.Table, error){
		"peers": b.peers, "models": b.models, "commands": b.commands, "scaling": b.scaling, "fits": b.fits, "optima": b.optima, "groups": b.groups,
	}
	all := []string{"peers", "models", "commands", "scaling", "fits", "optima", "groups"}
	if len(wanted) == 0 {
		wanted = all
	}
	if i := slices.IndexFunc(wanted, func(name string) bool { return sections[name] == nil }); i >= 0 {
		return fmt.Errorf("no section %q; choose from %v", wanted[i], all)
	}
	if b.dir, err = os.MkdirTemp("", "varicat-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	b.binary = filepath.Join(b.dir, "varicat")
	if out, err := exec.Command("go", "build", "-o", b.binary, "example.org/varicat/cmd/varicat").CombinedOutput(); err != nil {
		return fmt.Errorf("building varicat: %w\n%s", err, out)
	}
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, name := range wanted {
		t, err := sections[name]()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Printf("\n%s\n\n", t.Name)
		if err := table.Readable.Write(os.Stdout, t); err != nil {
			return err
		}
	}
	return nil
}
