package usermodel_test

import (
	"bufio"
	"cmp"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"gonum.org/v1/gonum/floats"

	"example.org/varicat"
	"example.org/varicat/cli"
	"example.org/varicat/internal/checks"
	"example.org/varicat/models"
)

func TestMain(m *testing.M) {
	if os.Getenv("VARICAT_PYTHON") == "" {
		_ = os.Setenv("VARICAT_PYTHON", cmp.Or(os.Getenv("PYTHON"), "python3"))
	}
	testscript.Main(m, map[string]func(){"varicat": func() { cli.Main(models.All()...) }})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inBoth runs a test for each language, which it names by the ending of its files.
func inBoth(t *testing.T, test func(t *testing.T, ending string)) {
	t.Parallel()
	t.Run("R", func(t *testing.T) {
		checks.Program(t, "Rscript")
		test(t, "R")
	})
	t.Run("Python", func(t *testing.T) {
		if exec.Command(os.Getenv("VARICAT_PYTHON"), "-c", "import numpy").Run() != nil {
			checks.Lacks(t, "NumPy; PYTHON names the Python to use")
		}
		test(t, "py")
	})
}

// The scripts have each model in both languages, and $X is the ending. [R] and [py] are conditions.
func TestScripts(t *testing.T) {
	inBoth(t, func(t *testing.T, ending string) {
		language := func(name string) (bool, error) { return name == ending, nil }
		testscript.Run(t, testscript.Params{Dir: "testdata", Condition: language, Setup: func(env *testscript.Env) error {
			env.Setenv("X", ending)
			env.Setenv("VARICAT_PYTHON", os.Getenv("VARICAT_PYTHON"))
			return nil
		}})
	})
}

func example(ending string) string {
	return "../../../examples/own-models/gcm_" + strings.ToLower(ending) + "." + ending
}

// halves checks that the rows of the second model equal those of the first.
func halves(t *testing.T, r *varicat.Result, column string, tolerance float64) {
	t.Helper()
	all := must(r.Table.Column(column)).Numbers()
	if builtIn, own := all[:len(all)/2], all[len(all)/2:]; len(all) == 0 || !floats.EqualApprox(builtIn, own, tolerance) {
		t.Errorf("%s differs by %v", column, floats.Distance(builtIn, own, math.Inf(1)))
	}
}

const criteria = `categories: [A, B]
dimensions: [size, angle]
items:
  - {name: a, category: A, at: [1, 1]}
  - {name: b, category: A, at: [2, 1.5]}
  - {name: c, category: B, at: [1, 2]}
  - {name: d, category: B, at: [2.5, 2]}
phases:
  - {name: first, items: all, blocks: 6, feedback: 0.7, criterion: {in_a_row: 5}}
  - {name: second, items: all, blocks: 6, feedback: true, criterion: {accuracy: 1}}
  - {name: test, items: all, blocks: 2, feedback: false}
`

func TestTheExampleIsTheBuiltInGCM(t *testing.T) {
	inBoth(t, func(t *testing.T, ending string) {
		both := varicat.ModelChoices{Models: []string{"gcm", example(ending)}, Set: varicat.Values{"c": 3, "gamma": 1.5, "bias": "0.4,0.6", "lapse": .1}}
		for _, response := range []string{"choice", "lba"} {
			kind := varicat.ResponseOptions{Response: response}
			simulation := varicat.SimulateOptions{Study: varicat.Content(criteria), ModelChoices: both, ResponseOptions: kind, Learners: 5, By: "block"}
			halves(t, must(varicat.Simulate(t.Context(), simulation)), "p_correct", 1e-9)

			simulation.Study, simulation.By, simulation.Learners, simulation.Models = varicat.Path("five-four"), "trial", 1, both.Models[:1]
			data := []varicat.Input{must(varicat.Simulate(t.Context(), simulation))}
			halves(t, must(varicat.Predict(t.Context(), varicat.PredictOptions{Data: data, ModelChoices: both, ResponseOptions: kind})), "p_A", 1e-12)
			if response == "choice" {
				free := varicat.ModelChoices{Models: both.Models, Set: varicat.Values{"attention": "0.4,0.1,0.3,0.2", "gamma": 1.5}}
				fits := must(varicat.Fit(t.Context(), varicat.FitOptions{Data: data, ModelChoices: free}))
				halves(t, fits, "log_lik", 1e-7)
				halves(t, fits, "c", 1e-3)
			}
		}
	})
}

// The model starts a child, which connects to the test and sleeps, and then it hangs. The connection ends only when the child does.
func TestNoProcessOutlivesAKill(t *testing.T) {
	inBoth(t, func(t *testing.T, ending string) {
		listener := must(net.Listen("tcp4", "127.0.0.1:0"))
		defer listener.Close()
		path, port := filepath.Join(t.TempDir(), "mine."+ending), listener.Addr().(*net.TCPAddr).Port
		child := map[string]string{
			"R":  `link <- socketConnection("127.0.0.1", %d); writeLines("here", link); Sys.sleep(300)`,
			"py": `import socket, time; link = socket.create_connection(("127.0.0.1", %d)); link.send(b"here\n"); time.sleep(300)`,
		}[ending]
		parent := map[string]string{
			"R":  "system2(file.path(R.home('bin'), 'Rscript'), shQuote(%q))",
			"py": "import subprocess, sys; subprocess.run([sys.executable, %q])",
		}[ending]
		if os.WriteFile(path+".child", fmt.Appendf(nil, child, port), 0o600) != nil || os.WriteFile(path, fmt.Appendf(nil, parent, path+".child"), 0o600) != nil {
			t.Fatal("cannot write the model")
		}
		command := exec.CommandContext(t.Context(), "varicat", "models", path)
		command.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		deadline := time.Now().Add(2 * time.Minute)
		_ = listener.(*net.TCPListener).SetDeadline(deadline)
		link := must(listener.Accept())
		defer link.Close()
		_ = link.SetDeadline(deadline)
		lines := bufio.NewReader(link)
		must(lines.ReadString('\n'))
		_ = command.Process.Kill()
		_ = command.Wait()
		if _, err := lines.ReadByte(); err == nil || os.IsTimeout(err) {
			t.Errorf("the model's child lives on: %v", err)
		}
	})
}

func TestTheManualShowsTheExamples(t *testing.T) {
	for ending, language := range map[string]string{"R": "r", "py": "python"} {
		if checks.Code(t, "../../../docs/own-models.md", language)[0] != checks.Page(t, example(ending)) {
			t.Errorf("the page differs from %s", example(ending))
		}
	}
}
