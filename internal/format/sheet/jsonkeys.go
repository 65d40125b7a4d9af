package sheet

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonKeys turns the keys of row objects into columns. Keys that differ only in
// case or spacing are one column, unless some row has both.
type jsonKeys struct {
	list   []*jsonKey
	byName map[string]*jsonKey
	byKey  map[string]*jsonKey // the first of each family
	start  jsonKey             // comes before a row's first key
}

type jsonKey struct {
	name   string
	number int // in list
	row    int // the last that had it

	// Rows mostly repeat their keys in order, which spares looking them up.
	next       *jsonKey
	nextQuoted string

	family    *jsonKey
	familyRow int // the last that had one of the family
	apart     bool
}

func (k *jsonKeys) add(name string) *jsonKey {
	if k.byName == nil {
		k.byName, k.byKey = map[string]*jsonKey{}, map[string]*jsonKey{}
	}
	key := &jsonKey{name: name, number: len(k.list), family: k.byKey[HeaderKey(name)]}
	if key.family == nil {
		key.family, k.byKey[HeaderKey(name)] = key, key
	}
	k.list, k.byName[name] = append(k.list, key), key
	return key
}

// next finds the key that comes after another in a row, or after nil at its start.
func (k *jsonKeys) next(quoted jsontext.Value, before *jsonKey, row int) (*jsonKey, error) {
	if before == nil {
		before = &k.start
	}
	if before.nextQuoted != string(quoted) {
		name := string(jsonText(quoted))
		if before.next, before.nextQuoted = k.byName[name], string(quoted); before.next == nil {
			before.next = k.add(name)
		}
		if len(k.list) > maxColumns {
			return nil, errTooWide
		}
	}
	key := before.next
	if key.row == row {
		return nil, fmt.Errorf("the row has the key %q twice; rename or delete one", clip(key.name))
	}
	key.family.apart = key.family.apart || key.family.familyRow == row
	key.row, key.family.familyRow = row, row
	return key, nil
}

// columns gives the columns' names, and each key's column.
func (k *jsonKeys) columns() (names []string, columns []int) {
	for _, key := range k.list {
		if key.family == key || key.family.apart {
			names, columns = append(names, key.name), append(columns, len(names))
		} else {
			columns = append(columns, columns[key.family.number])
		}
	}
	return names, columns
}

// used lists the keys that some row has.
func (k *jsonKeys) used() (names []string) {
	for _, key := range k.list {
		if key.row > 0 {
			names = append(names, key.name)
		}
	}
	return names
}
