package exchange

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat"
)

// call turns the options of a request, which are JSON, into those of a command.
type call struct {
	folder  string
	resumes bool // the run has a result folder
	texts   map[string][]string
	inputs  map[string][]varicat.Input
}

// object is a value that JSON has no form for. One of its fields is set.
type object struct {
	Frame *frame          `json:"frame"`
	Study json.RawMessage `json:"study"` // as a list or dict
	Text  string          `json:"text"`  // of a study file
	Model *struct {
		File   string `json:"file"`
		Script string `json:"script"`
	} `json:"model"`
}

func (c *call) read(command varicat.Command, given map[string]json.RawMessage) error {
	options := command.Options()
	_, c.resumes = given["out"]
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(options, func(o varicat.Option) bool { return ArgumentName(o.Name) == name })
		if i < 0 {
			return fmt.Errorf("this varicat's %s has no option %s; %s", command.Name, name, reinstall)
		}
		o, value := options[i], given[name]
		var err error
		switch {
		case o.Kind == varicat.KindInput:
			c.inputs[o.Name], err = each(value, func(element json.RawMessage) (varicat.Input, error) {
				return c.input(element, strings.HasPrefix(o.Name, "stud"))
			})
		case o.Kind == varicat.KindBool && o.Default == "" && string(value) == "false":
		default:
			c.texts[o.Name], err = c.textsOf(o, value)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// each converts the elements of an array. Any other value is an array of one, as in R.
func each[T any](value json.RawMessage, convert func(json.RawMessage) (T, error)) ([]T, error) {
	elements := []json.RawMessage{value}
	if value[0] == '[' {
		elements = nil
		if err := json.Unmarshal(value, &elements); err != nil {
			return nil, err
		}
	}
	all := make([]T, len(elements))
	for i, element := range elements {
		var err error
		if all[i], err = convert(element); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (c *call) input(value json.RawMessage, isStudy bool) (varicat.Input, error) {
	if value[0] == '"' {
		path, err := scalar(value)
		return varicat.Path(path), err
	}
	var o object
	switch err := json.Unmarshal(value, &o); {
	case err == nil && !isStudy && o.Frame != nil:
		return o.Frame.csv(c.folder)
	case err == nil && isStudy && o.Study != nil:
		return studyFile(o.Study)
	case err == nil && isStudy && o.Text != "":
		return varicat.Content(o.Text), nil
	case isStudy:
		return nil, errors.New("give a path, the name of a built-in study, or a study with the keys of a study file")
	}
	return nil, errors.New("give a path or a data frame")
}

func (c *call) textsOf(o varicat.Option, value json.RawMessage) ([]string, error) {
	switch {
	case value[0] == '{' && o.List:
		return entries(o, value)
	case value[0] == '"' && o.List && !o.Repeated: // a comma list, as on the command line
		text, err := scalar(value)
		if err != nil || text == "" {
			return nil, err
		}
		return csv.NewReader(strings.NewReader(text)).Read()
	}
	return each(value, func(element json.RawMessage) (string, error) {
		var in object
		if o.Name == "models" && json.Unmarshal(element, &in) == nil && in.Model != nil {
			return c.saveModel(in.Model.File, in.Model.Script)
		}
		return scalar(element)
	})
}

// entries spells {"c": [1, 2]} as c=1,2, or for a range as c=1:2, in the order given.
func entries(o varicat.Option, value json.RawMessage) (texts []string, err error) {
	separator := ","
	if o.Kind == varicat.KindRanges {
		separator = ":"
	}
	in := json.NewDecoder(bytes.NewReader(value))
	_, _ = in.Token() // the brace; all of the request is known to be JSON
	for in.More() {
		name, _ := in.Token()
		var values json.RawMessage
		_ = in.Decode(&values)
		words, err := each(values, scalar)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		texts = append(texts, fmt.Sprint(name, "=", strings.Join(words, separator)))
	}
	return texts, nil
}

// scalar spells a value as a command line does, where the shell would also have expanded ~/.
func scalar(value json.RawMessage) (string, error) {
	var decoded any
	if err := json.Unmarshal(value, &decoded); err != nil {
		return "", err
	}
	switch v := decoded.(type) {
	case string:
		if rest, ok := strings.CutPrefix(v, "~/"); ok {
			home, err := os.UserHomeDir()
			return filepath.Join(home, rest), err
		}
		return v, nil
	case float64:
		if !bytes.ContainsAny(value, ".eE") {
			return string(value), nil // a seed may have more digits than a float
		}
		return strconv.FormatFloat(v, 'f', -1, 64), nil
	case bool:
		return string(value), nil
	case nil:
		return "", errors.New("a value is missing")
	}
	return "", errors.New("give numbers or text here, with no list inside")
}

// saveModel writes a model of the session as a script. Its path is part of a run's
// identity, so a run that may resume gets one that is the same the next time.
func (c *call) saveModel(name, script string) (string, error) {
	if name != filepath.Base(name) {
		return "", fmt.Errorf("%q cannot be the name of a model", strings.TrimSuffix(name, filepath.Ext(name)))
	}
	home := c.folder
	if c.resumes {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		home = filepath.Join(cache, "varicat")
	}
	folder := filepath.Join(home, fmt.Sprintf("%.8x", sha256.Sum256([]byte(script))))
	path := filepath.Join(folder, name)
	if there, _ := os.ReadFile(path); string(there) == script {
		return path, nil // another run may be reading it
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, []byte(script), 0o600)
}
