package job

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
	"example.org/varicat/internal/run/folder"
)

func newWork(t *testing.T) folder.Work {
	f, err := folder.Open(t.TempDir(), folder.Run{Version: "test"}, false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Discard)
	return f.Work()
}

// squares is a run of n units. It returns their results, and how many it computed.
func squares(work folder.Work, shard Shard, n int) (results []int, computed int, err error) {
	var calls atomic.Int64
	k := &Keeper{Shard: shard, Open: func() (folder.Work, error) { return work, nil }, Reusing: func(int, int) {}}
	results, err = Units(With(context.Background(), Settings{Workers: 3, Keeper: k}), "", make([]string, n), func(_ context.Context, i int) (int, error) {
		calls.Add(1)
		return i * i, nil
	})
	return results, int(calls.Load()), err
}

func areSquares(results []int, n int) bool {
	for i, result := range results {
		if result != i*i {
			return false
		}
	}
	return len(results) == n
}

func TestShardsOfAnyCountsDoEachUnitOnce(t *testing.T) {
	work := newWork(t)
	checks.Property(t, func(t *rapid.T) {
		defer os.RemoveAll(work.Dir)
		n, done := rapid.IntRange(0, 30).Draw(t, "n"), 0
		for range rapid.IntRange(0, 3).Draw(t, "shards") {
			count := rapid.IntRange(1, 5).Draw(t, "count")
			_, computed, err := squares(work, Shard{rapid.IntRange(1, count).Draw(t, "index"), count}, n)
			if done += computed; !errors.Is(err, ErrShardDone) {
				t.Fatal(err)
			}
		}
		results, computed, err := squares(work, Shard{}, n)
		if err != nil || !areSquares(results, n) || done+computed != n {
			t.Fatalf("%v, %v, after %d and %d units", results, err, done, computed)
		}
	})
}

// The second call needs all the results of the first, as a later step of a command does.
func TestADelegateHasEveryCallDoneByShards(t *testing.T) {
	const n, shards = 5, 2
	work := newWork(t)
	run := func(k *Keeper) (results []int, computed int, err error) {
		k.Open, k.Reusing = func() (folder.Work, error) { return work, nil }, func(int, int) {}
		ctx := With(t.Context(), Settings{Workers: 1, Keeper: k})
		roots, err := Units(ctx, "", make([]string, n), func(_ context.Context, i int) (int, error) { computed++; return n - 1 - i, nil })
		if err == nil {
			results, err = Units(ctx, "", make([]string, n), func(_ context.Context, i int) (int, error) { computed++; return i * roots[n-1-i], nil })
		}
		return results, computed, err
	}
	byShards := 0
	k := &Keeper{Delegate: func(_ context.Context, b *Batch) error {
		for _, index := range b.Missing(shards) {
			_, computed, err := run(&Keeper{Shard: Shard{index, shards}})
			if byShards += computed; !errors.Is(err, ErrShardDone) {
				return err
			}
		}
		b.Refresh()
		return nil
	}}
	results, computed, err := run(k)
	if kept, _ := k.Kept(); err != nil || !areSquares(results, n) || computed != 0 || byShards != 2*n || kept != 2*n {
		t.Errorf("%v, %v, with %d units done here, %d by shards and %d kept", results, err, computed, byShards, kept)
	}
}

func TestSharesAreEvenAndMixTheModels(t *testing.T) {
	const shards, people, models = 4, 100, 4
	var counts [shards][models]int
	for unit := range people * models {
		counts[shardOf(unit, shards)-1][unit%models]++
	}
	for _, c := range counts {
		if c[0]+c[1]+c[2]+c[3] != people || slices.Max(c[:]) > people/2 {
			t.Errorf("a shard has %v fits of the models", c)
		}
	}
}

func TestNoDamageToAFileIsTrusted(t *testing.T) {
	const n = 4
	work := newWork(t)
	b := newBatch(work, Shard{}, 1, "", make([]string, n), nil)
	var whole []byte
	for i := range n {
		whole = b.appendRecord(whole, unit{i, []byte{byte(i * i)}}) // in CBOR, a number below 24 is its own byte
	}
	try := func(file []byte, wantComputed int) {
		t.Helper()
		defer os.RemoveAll(work.Dir)
		if _, err := b.replace("", file); err != nil {
			t.Fatal(err)
		}
		if results, computed, err := squares(work, Shard{}, n); err != nil || !areSquares(results, n) || computed != wantComputed {
			t.Errorf("%x gave %v, %v, with %d units redone, want %d", file, results, err, computed, wantComputed)
		}
	}
	try(whole, 0)
	try(make([]byte, len(whole)), n)
	for at := range whole {
		lost := n - at/(len(whole)/n)
		flipped := slices.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		try(flipped, lost)
		try(whole[:at], lost)
	}
}

func TestAnotherRunsFileIsUselessUnderAnyName(t *testing.T) {
	work := newWork(t)
	other := work
	other.RunID = "other"
	if _, _, err := squares(other, Shard{}, 3); err != nil {
		t.Fatal(err)
	}
	name := work.List()[0]
	_, rest, _ := strings.Cut(name, "-")
	ours := newBatch(work, Shard{}, 1, "", make([]string, 3), nil).key + "-" + rest
	if err := os.Rename(filepath.Join(work.Dir, name), filepath.Join(work.Dir, ours)); err != nil {
		t.Fatal(err)
	}
	if _, computed, err := squares(work, Shard{}, 3); err != nil || computed != 3 {
		t.Errorf("computed %d units: %v", computed, err)
	}
}

func TestAUnitThatWasToldToStopIsNotKept(t *testing.T) {
	work := newWork(t)
	k := &Keeper{Open: func() (folder.Work, error) { return work, nil }}
	ctx, cancel := context.WithCancel(With(t.Context(), Settings{Workers: 1, Keeper: k}))
	defer cancel()
	_, err := Units(ctx, "", make([]string, 5), func(_ context.Context, i int) (int, error) {
		if i == 2 {
			cancel()
			return -1, nil
		}
		return i * i, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if results, computed, err := squares(work, Shard{}, 5); err != nil || !areSquares(results, 5) || computed != 3 {
		t.Errorf("%v, %v, with %d units computed", results, err, computed)
	}
}

func TestWorkThatCannotBeKeptIsAnError(t *testing.T) {
	work := newWork(t)
	if err := os.WriteFile(work.Dir, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := squares(work, Shard{1, 1}, 3); err == nil || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLargeResult(b *testing.B) {
	result := make([]float64, 1<<20)
	b.SetBytes(8 << 20)
	for b.Loop() {
		roundTrip(b, result)
	}
}

func BenchmarkKeptUnits(b *testing.B) {
	for b.Loop() {
		f, err := folder.Open(b.TempDir(), folder.Run{}, false)
		if err != nil {
			b.Fatal(err)
		}
		if _, _, err := squares(f.Work(), Shard{}, 100_000); err != nil {
			b.Fatal(err)
		}
	}
}
