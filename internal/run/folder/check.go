package folder

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// check refuses a folder in which something could be lost.
func (f *Folder) check() error {
	if err := f.findRunFiles(); err != nil {
		return err
	}
	if err := f.checkOtherWork(); err != nil {
		return err
	}
	return f.checkOtherFiles()
}

// findRunFiles finds the files of the run that the folder holds, if any, and refuses
// to go on if something could be lost.
func (f *Folder) findRunFiles() error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return f.cannotWrite(err)
	}
	earlier := readRecord(f.path(pendingName))
	if earlier.ID == "" {
		earlier = readRecord(f.path(recordName))
	}
	if earlier.ID != "" && earlier.ID != f.record.ID && !f.force {
		return fmt.Errorf("%s holds the results of a different run (%s); choose another folder, or add --force to replace them",
			f.dir, f.record.difference(earlier.Run))
	}
	f.earlier = nil
	// Going by the entries, not the record, keeps an edited record from naming files elsewhere.
	for _, entry := range entries {
		if name := entry.Name(); slices.Contains(earlier.Files, name) && !entry.IsDir() {
			f.earlier = append(f.earlier, name)
			if err := f.checkNotInput(name); err != nil {
				return err
			}
		}
	}
	f.repeat = earlier.ID == f.record.ID
	return nil
}

// readRecord returns the record at path, or an empty one if we wrote none there.
func readRecord(path string) record {
	var r record
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &r) != nil || r.Format == 0 || r.Version == "" {
		return record{}
	}
	r.Files = append(r.Files, recordName)
	return r
}

// checkOtherFiles refuses a folder with files that a result could be named like.
// The real names are known only after the work, when a refusal would waste it.
func (f *Folder) checkOtherFiles() error {
	if f.repeat {
		return nil
	}
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return f.cannotWrite(err)
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		likeResult := name == recordName || name == ReportName || slices.Contains([]string{".csv", ".svg", ".png"}, filepath.Ext(name))
		if likeResult && !f.isInput(entry.Name()) {
			if err := f.MayWrite(entry.Name()); err != nil {
				return err
			}
		}
	}
	return nil
}

// MayWrite says why a result must not take a name.
func (f *Folder) MayWrite(name string) error {
	info, _ := os.Lstat(f.path(name))
	switch {
	case info == nil || slices.Contains(f.earlier, name):
		return nil
	case info.IsDir():
		return fmt.Errorf("%s is a folder, and a result could need its name; give -o another folder", f.path(name))
	case f.force || f.isInput(name):
		return f.checkNotInput(name)
	}
	return fmt.Errorf("%s is not a result of varicat, and a result could overwrite it; "+
		"give -o a new folder, or add --force to overwrite files that are named like a result", f.path(name))
}

func (f *Folder) checkNotInput(name string) error {
	if f.isInput(name) {
		return fmt.Errorf("%s is an input of this run, and the results would replace it; give -o another folder", f.path(name))
	}
	return nil
}

func (f *Folder) isInput(name string) bool {
	info, err := os.Stat(f.path(name))
	return err == nil && slices.ContainsFunc(f.inputs, func(input os.FileInfo) bool { return os.SameFile(info, input) })
}
