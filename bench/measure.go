//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// cost is what one run took.
type cost struct {
	wall, cpu float64 // seconds
	megabytes float64 // at the peak
}

func (b *bench) wants(name string) bool { return strings.Contains(name, b.only) }

// varicat runs the binary once in the scratch folder. Its output goes to the file keep, if one is named.
func (b *bench) varicat(keep string, args ...string) (c cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return c, err
	}
	out, err := b.output(self, append([]string{launchWord, cmp.Or(keep, os.DevNull), b.binary}, args...)...)
	if err != nil {
		return c, fmt.Errorf("varicat %s: %w", strings.Join(args, " "), err)
	}
	_, err = fmt.Sscan(out, &c.wall, &c.cpu, &c.megabytes)
	return c, err
}

// launchWord makes this program run another and print its cost. Linux counts a
// parent's peak memory as its child's, so the parent has to be a fresh, small one.
const launchWord = "launch"

// launch takes a file for the output, a program and its arguments.
func launch(args []string) error {
	out, err := os.Create(args[0])
	if err != nil {
		return err
	}
	defer out.Close()
	cmd := exec.Command(args[1], args[2:]...)
	cmd.Stdout, cmd.Stderr = out, os.Stderr
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return err
	}
	wall, usage := time.Since(began).Seconds(), cmd.ProcessState.SysUsage().(*syscall.Rusage)
	peak := float64(usage.Maxrss) * 1024
	if runtime.GOOS == "darwin" { // it counts bytes, not kilobytes
		peak /= 1024
	}
	fmt.Println(wall, cpuSeconds(usage), peak/1e6)
	return nil
}

// inProcess gives the cost of a call of the library.
func inProcess(call func() error) (cost, error) {
	var before, after syscall.Rusage
	runtime.GC()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // it fails only on a bad argument
	began := time.Now()
	err := call()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	return cost{wall: time.Since(began).Seconds(), cpu: cpuSeconds(&after) - cpuSeconds(&before)}, err
}

func cpuSeconds(u *syscall.Rusage) float64 { return float64(u.Utime.Nano()+u.Stime.Nano()) / 1e9 }

// best repeats a measurement, unless one run is long enough to trust. It keeps
// the least, as other work on a machine only ever adds time.
func (b *bench) best(measure func() (cost, error)) (cost, error) {
	least, err := measure()
	for i := 1; i < b.repeats && err == nil && least.wall < 2; i++ {
		var c cost
		c, err = measure()
		least = least.orLess(c)
	}
	return least, err
}

// inTurn is best for work that is to be compared. Taking turns, all of it meets the same load on the machine.
func (b *bench) inTurn(measures ...func() (cost, error)) ([]cost, error) {
	least := slices.Repeat([]cost{{math.Inf(1), math.Inf(1), math.Inf(1)}}, len(measures))
	for range b.repeats {
		for i, measure := range measures {
			c, err := measure()
			if err != nil {
				return nil, err
			}
			least[i] = least[i].orLess(c)
		}
	}
	return least, nil
}

func (c cost) orLess(other cost) cost {
	return cost{min(c.wall, other.wall), min(c.cpu, other.cpu), min(c.megabytes, other.megabytes)}
}
