package cli

import (
	"errors"
	"math/big"
	"strings"

	"github.com/spf13/pflag"
)

// readAsDecimal makes a flag for whole numbers take 1e+05, as R writes it, and read 010 as ten.
func readAsDecimal(f *pflag.Flag) {
	switch f.Value.Type() {
	case "int", "uint64":
		f.Value = wholeNumber{f.Value}
	}
}

type wholeNumber struct{ pflag.Value }

func (w wholeNumber) Set(text string) error {
	x, _, err := big.ParseFloat(strings.TrimSpace(text), 10, 128, big.ToNearestEven)
	switch {
	case err != nil || !x.IsInt():
		return errors.New("give a whole number")
	case x.MantExp(nil) > 64 || w.Value.Set(x.Text('f', 0)) != nil:
		return errors.New("it is out of range")
	}
	return nil
}
