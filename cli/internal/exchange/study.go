package exchange

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/varicat"
)

// studyFile turns a study that was given as a list or dict into its file. JSON is YAML, so only
// a data frame of items needs work: it comes as a list of rows, and is to be read as a table.
func studyFile(text json.RawMessage) (varicat.Content, error) {
	var study map[string]any
	in := json.NewDecoder(bytes.NewReader(text))
	in.UseNumber()
	if err := in.Decode(&study); err != nil {
		return nil, err
	}
	changed := tabulate(study, "experience")
	conditions, _ := study["conditions"].([]any)
	for _, part := range append(slices.Clone(conditions), study) {
		if holder, ok := part.(map[string]any); ok {
			changed = tabulate(holder, "items") || changed
		}
	}
	if !changed {
		return varicat.Content(text), nil
	}
	return json.Marshal(study)
}

// tabulate replaces a list of items by CSV, unless they have the keys by which a study file places an item.
func tabulate(holder map[string]any, key string) bool {
	rows, _ := holder[key].([]any)
	names := map[string]bool{}
	for _, row := range rows {
		cells, _ := row.(map[string]any)
		for name := range cells {
			if slices.Contains([]string{"at", "mean", "prototype"}, strings.ToLower(name)) {
				return false
			}
			names[name] = true
		}
	}
	if len(names) == 0 {
		return false
	}
	records := [][]string{slices.Sorted(maps.Keys(names))}
	for _, row := range rows {
		cells, _ := row.(map[string]any)
		record := make([]string, len(names))
		for i, name := range records[0] {
			if cells[name] != nil {
				record[i] = fmt.Sprint(cells[name])
			}
		}
		records = append(records, record)
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // a builder takes all
	holder[key] = text.String()
	return true
}
