package wine

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// foldersAgree checks that a result folder has the files of the one named linux, and tables that agree with them.
func (f folder) foldersAgree(windows string) {
	const linux = "linux"
	f.Helper()
	if got, want := f.list(windows), f.list(linux); !slices.Equal(got, want) {
		f.Fatalf("Windows left %q, and Linux %q", got, want)
	}
	for _, name := range f.list(linux) {
		if strings.HasSuffix(name, ".csv") {
			f.agree(f.read(windows+"/"+name), f.read(linux+"/"+name))
		}
	}
}

// people simulates a few, and returns their trial table.
func (f folder) people(n int) string {
	f.Helper()
	return f.linux(fmt.Sprintf("simulate variability -m gcm --by trial -n %d", n))
}

func TestReproduce(t *testing.T) {
	f := newFolder(t)
	got := f.windows("reproduce -o", `new folder\résultats`).ends(0, "claims hold", `new folder\résultats\report.html`)
	f.agree(got, f.linux("reproduce -o linux"))
	f.foldersAgree("new folder/résultats")
}

func TestFitAndReplaceItsFolder(t *testing.T) {
	f := newFolder(t)
	f.write("my data/données.csv", f.people(2))
	want := f.linux("fit -m gcm,prototype -o linux", "my data/données.csv")
	f.windows("fit -m guess -o out", `my data\données.csv`).ends(0)
	f.windows("fit -m gcm,prototype -o out", "my data").ends(1, "results of a different run")
	f.agree(f.windows("fit -m gcm,prototype --force -o", f.windowsPath("out"), f.windowsPath("my data")).ends(0), want)
	f.foldersAgree("out")
}

func TestInfer(t *testing.T) {
	f := newFolder(t)
	f.write("trials.csv", f.people(3))
	const line = "infer trials.csv -m gcm --set gamma=1 -o "
	f.agree(f.windows(line+"out").ends(0), f.linux(line+"linux"))
	f.foldersAgree("out")
}

func TestWildcardsNeedNoShell(t *testing.T) {
	f := newFolder(t)
	for i, name := range []string{"a.csv", "b.csv", "c.txt"} {
		f.write("day [1]/"+name, fmt.Sprintf("participant,x_size,category,response\np%d,1,A,B\np%[1]d,2%[1]d,B,B\n", i))
	}
	f.agree(f.windows("fit -m guess", `day [1]\*.csv`).ends(0), f.linux("fit -m guess", "day [1]/a.csv", "day [1]/b.csv"))
	f.windows("fit -m guess *.json").ends(1, "cannot read *.json")
}

func TestAClosedPipeDoesNotCostTheFolder(t *testing.T) {
	f := newFolder(t)
	const line = "simulate variability -m gcm --by trial -n 200 -o "
	reader, writer, err := os.Pipe()
	f.must(err)
	defer writer.Close()
	f.must(reader.Close())
	p := f.windows(line + "out")
	p.Stdout = writer
	p.ends(0)
	f.linux(line + "linux")
	f.foldersAgree("out")
}

func TestAKilledRunHoldsItsFolderAndResumes(t *testing.T) {
	f := newFolder(t)
	const line = "sweep variability -m adaptive-exemplar --vary lapse=0:0.1:40 -n 4000 -o "
	first := f.windows(line + "out --jobs 1")
	f.must(first.Start())
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if kept, _ := fs.Glob(os.DirFS(f.path("out")), "unfinished-*/*.units"); kept != nil {
			break
		} else if time.Since(start) > patience {
			first.ends(-1)
			t.Fatal("the run kept no work")
		}
	}
	f.must(first.Process.Signal(syscall.SIGSTOP))
	f.windows(line+"out").ends(1, "another run of varicat is writing to out")
	f.must(first.Process.Kill())
	first.ends(-1)

	resumed, unbroken := f.windows(line+"out"), f.windows(line+"unbroken")
	if resumed.ends(0, "Reusing") != unbroken.ends(0) {
		t.Error("the resumed run printed other bytes")
	}
	var kept, total int
	_, said, _ := strings.Cut(resumed.stderr.String(), "Reusing")
	if _, err := fmt.Sscanf(said, "%d of %d", &kept, &total); err != nil || kept == 0 || kept == total {
		t.Errorf("the killed run had done %d of %d units", kept, total)
	}
	t.Logf("killed after %d of %d units", kept, total)
	if got, want := f.list("out"), f.list("unbroken"); !slices.Equal(got, want) {
		t.Fatalf("the resumed run left %q, not %q", got, want)
	}
	for _, name := range f.list("out") {
		if f.read("out/"+name) != f.read("unbroken/"+name) {
			t.Errorf("the resumed run gave other bytes in %s", name)
		}
	}
}
