package study

import (
	"reflect"
	"testing"
)

func builtin(t testing.TB, name string) *Study {
	t.Helper()
	s, err := Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// readsBack checks that a study survives Marshal and Parse.
func readsBack(t testing.TB, s *Study) {
	t.Helper()
	data, err := s.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	again, err := Parse("marshaled", data)
	if err != nil || !reflect.DeepEqual(s, again) {
		t.Fatalf("error %v; read back\n%+v\nfor\n%+v\nfrom\n%s", err, again, s, data)
	}
}

func TestBuiltinsAreCitedAndReadBack(t *testing.T) {
	for _, name := range Builtins() {
		s := builtin(t, name)
		if s.Title == "" || s.Citation == "" || s.Description == "" {
			t.Errorf("%s lacks a title, a citation or a description", name)
		}
		readsBack(t, s)
		if !reflect.DeepEqual(s, s.Clone()) {
			t.Errorf("the clone of %s differs", name)
		}
	}
}
