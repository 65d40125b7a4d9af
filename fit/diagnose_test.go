package fit

import (
	"math"
	"testing"

	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
)

// Where the profile of the best valley crosses the limit, that of a second, far along b, is still inside.
func TestAnIntervalGoesOnInAnotherValley(t *testing.T) {
	share := func(name string) model.Param {
		return model.Param{Name: name, Default: .5, To: 1, Allowed: model.Between(0, 1)}
	}
	valley := func(x, center, sd float64) float64 { return (x - center) * (x - center) / (2 * sd * sd) }
	task, _ := model.NewTask([]string{"x"}, []string{"A", "B"}, []model.Showing{{X: []float64{0}, Times: 1}})
	p := &problem{
		ctx: t.Context(), unit: 1,
		space: func(spec model.Spec) (*model.Space, error) { return spec.Space(task) },
		loss: func(v model.Values) (float64, error) {
			a, b := v.Float("a"), v.Float("b")
			return min(valley(a, .5, .05)+valley(b, .5, .05), 1+valley(a, .6, .1)+valley(b, .9, .1)), nil
		},
	}
	spec := model.Spec{Model: model.Model{Name: "valleys", Params: []model.Param{share("a"), share("b")}}}
	best, err := p.solve(spec.With("lapse", "0"), seed.Rand(1), 1)
	if err != nil {
		t.Fatal(err)
	}
	e, _, err := best.estimate(true)
	if err != nil {
		t.Fatal(err)
	}
	low, high := .5-.05*1.959964, .6+.1*math.Sqrt(3.841459-2)
	if a := e.Parameters[0]; math.Abs(a.Low-low) > 1e-3 || math.Abs(a.High-high) > 1e-3 {
		t.Errorf("got %v to %v, want %v to %v", a.Low, a.High, low, high)
	}
}
