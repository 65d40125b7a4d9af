package wine

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.org/varicat/internal/checks"
)

const patience = 3 * time.Minute // for what takes seconds on an idle machine

// home holds both builds, and Wine's drive C.
var home string

func TestMain(m *testing.M) {
	syscall.Umask(0o022) // so that no file is private by chance
	var err error
	if home, err = os.MkdirTemp("", "varicat-wine-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for name, value := range map[string]string{
		"WINEPREFIX": filepath.Join(home, "prefix"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8", "DISPLAY": "",
		"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", // no downloads, and no entries in the user's menus
	} {
		os.Setenv(name, value)
	}
	m.Run()
	_ = exec.Command("wineserver", "--kill").Run() // only that of WINEPREFIX
}

var install = sync.OnceValue(func() error {
	const program = "example.org/varicat/cmd/varicat"
	if err := os.Mkdir(os.Getenv("WINEPREFIX"), 0o700); err != nil {
		return err
	}
	steps := [][]string{
		{"go", "build", "-o", filepath.Join(home, "varicat"), program},
		{"env", "GOOS=windows", "go", "build", "-o", filepath.Join(home, "varicat.exe"), program},
		{"wineserver", "--persistent=60"},
		{"wine", "wineboot", "--init"},
		{"ld", "-m", "i386pep", "--shared", "--entry", "0", "testdata/bcryptprimitives.def",
			"-o", filepath.Join(home, "prefix/drive_c/windows/system32/bcryptprimitives.dll")},
	}
	// Wine's services outlive the command that starts them, and would hold a pipe open.
	log, err := os.Create(filepath.Join(home, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	for _, step := range steps {
		cmd := exec.Command(step[0], step[1:]...)
		cmd.Stdout, cmd.Stderr = log, log
		if err := cmd.Run(); err != nil {
			said, _ := os.ReadFile(log.Name())
			return fmt.Errorf("%q: %w\n%s", step, err, said)
		}
	}
	return nil
})

// folder is where a test runs its commands. Its name is as awkward as a user's can be.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder {
	if runtime.GOARCH != "amd64" {
		checks.Lacks(t, "an amd64 processor")
	}
	checks.Program(t, "wine")
	checks.Program(t, "ld")
	f := folder{t, filepath.Join(t.TempDir(), "Zoë's 実験 #1 [50%]")}
	f.must(install())
	f.must(os.Mkdir(f.dir, 0o777))
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// windowsPath gives a whole path, with its drive.
func (f folder) windowsPath(name string) string {
	return "Z:" + strings.ReplaceAll(f.path(name), "/", `\`)
}

func (f folder) read(name string) string {
	f.Helper()
	content, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(content)
}

func (f folder) write(name, content string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), []byte(content), 0o666))
}

func (f folder) list(dir string) (names []string) {
	f.Helper()
	entries, err := os.ReadDir(f.path(dir))
	f.must(err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// process is one run of varicat.
type process struct {
	folder
	*exec.Cmd
	stdout, stderr bytes.Buffer // read them only after ends
}

// windows prepares a run with the words of line, and then more as they are.
func (f folder) windows(line string, more ...string) *process {
	return f.command("wine", append([]string{filepath.Join(home, "varicat.exe")}, append(strings.Fields(line), more...)...))
}

// linux runs the Linux build, and returns what it printed.
func (f folder) linux(line string, more ...string) string {
	f.Helper()
	return f.command(filepath.Join(home, "varicat"), append(strings.Fields(line), more...)).ends(0)
}

func (f folder) command(program string, args []string) *process {
	ctx, cancel := context.WithTimeout(f.Context(), patience)
	f.Cleanup(cancel)
	p := &process{folder: f, Cmd: exec.CommandContext(ctx, program, args...)}
	p.Dir, p.Stdout, p.Stderr, p.WaitDelay = f.dir, &p.stdout, &p.stderr, 5*time.Second
	return p
}

// ends runs the process to its end, checks its status (−1 if killed) and what it said, and returns what it printed.
func (p *process) ends(status int, says ...string) string {
	p.Helper()
	if p.Process == nil {
		p.must(p.Start())
	}
	_ = p.Wait()
	ok := p.ProcessState.ExitCode() == status
	for _, words := range says {
		ok = ok && strings.Contains(p.stderr.String(), words)
	}
	if !ok {
		p.Fatalf("%q ended with %v, want %d and the words %q; it said:\n%s", p.Args, p.ProcessState, status, says, &p.stderr)
	}
	return p.stdout.String()
}

func (f folder) rows(table string) [][]string {
	f.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	f.must(err)
	if len(rows) < 2 {
		f.Fatalf("the table has no rows: %q", table)
	}
	return rows
}

// agree checks that two tables agree to rounding, which is all that two builds promise.
func (f folder) agree(windows, linux string) {
	f.Helper()
	got, want := f.rows(windows), f.rows(linux)
	if len(got) != len(want) || len(got[0]) != len(want[0]) {
		f.Fatalf("Windows gave\n%s\nand Linux\n%s", windows, linux)
	}
	for i := range want {
		for j, cell := range want[i] {
			x, errX := strconv.ParseFloat(got[i][j], 64)
			y, errY := strconv.ParseFloat(cell, 64)
			near := errX == nil && errY == nil && math.Abs(x-y) <= 1e-9*max(1, math.Abs(y))
			if got[i][j] != cell && !near {
				f.Errorf("row %d: %s is %q on Windows, and %q on Linux", i, want[0][j], got[i][j], cell)
			}
		}
	}
}
