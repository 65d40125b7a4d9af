package folder

import (
	"crypto/rand"
	"fmt"
	"os"
	"strings"

	"github.com/gofrs/flock"
)

const lockName = ".varicat-lock"

// claim keeps other runs out of the folder, or refuses if one is at work there, and makes the
// staging folder. Where the file system has no locks, the run that ends second is refused by Commit.
func (f *Folder) claim() error {
	// NFS locks only a file that is open for writing.
	lock := flock.New(f.path(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if got, err := lock.TryLock(); err == nil && !got {
		return fmt.Errorf("another run of varicat is writing to %s; wait for it to end, or choose another folder", f.dir)
	}
	if f.lock = lock; lock.Locked() {
		f.dropKilledStaging()
	}
	staging := f.path(stagingPrefix + strings.ToLower(rand.Text()[:8]))
	if err := os.Mkdir(staging, 0o777); err != nil {
		f.release()
		return f.cannotWrite(err)
	}
	f.staging = staging
	return nil
}

func (f *Folder) dropKilledStaging() {
	entries, _ := os.ReadDir(f.dir) // survey reports any error
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagingPrefix) {
			removeAll(f.path(entry.Name()))
		}
	}
}

func (f *Folder) dropStaging() {
	if f.staging != "" {
		removeAll(f.staging)
		removeAll(f.staging + replacedSuffix)
	}
}

// release removes the lock's file while it holds it, so that it is not taken
// from under the next run. Windows allows that only afterwards, and only if no run has it open.
func (f *Folder) release() {
	if f.lock == nil {
		return
	}
	err := os.Remove(f.lock.Path())
	_ = f.lock.Unlock()
	if err != nil {
		_ = os.Remove(f.lock.Path())
	}
	f.lock = nil
}
