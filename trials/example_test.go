package trials_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"example.org/varicat/trials"
)

// The options are the flags of the command line. This file has semicolons and decimal commas.
func ExampleRead() {
	const file = "subj;stage;size;truth;key\n007;learn;1,5;A;f\n007;learn;4;B;j\n007;test;2;A;j\n"
	table, _, err := trials.Read(context.Background(), []string{"raw.csv"}, trials.Options{
		Dims: []string{"size"}, Map: []string{"participant=subj", "category=truth", "response=key"},
		Recode: []string{"f=A", "j=B"}, FeedbackOn: []string{"stage=learn"},
		Open: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(file)), nil },
	})
	if err != nil {
		log.Fatal(err)
	}
	person := table.People[0]
	fmt.Println(person.ID, len(person.Trials), table.Categories)
	// Output: 007 3 [A B]
}
