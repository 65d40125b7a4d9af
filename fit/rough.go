package fit

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/search"
	"example.org/varicat/model"
)

// Place is a point of a model.Space, with its loss.
type Place struct {
	Choice int
	X      []float64
	Loss   float64
}

// Rough is a quick fit, to within about 0.1 of log-likelihood or 1% of the loss, for a
// caller that refits thousands of times. It descends from the best of some starts
// and, if there is a source, of a few random points. The loss is never below 0.
func Rough(ctx context.Context, space *model.Space, loss func(model.Values) (float64, error), starts []Place, random *rand.Rand) Place {
	const tolerance = 10
	s := &surface{problem: &problem{ctx: ctx, loss: loss}, whole: space, searched: space}
	best := starts
	if random != nil {
		best = slices.Clone(starts)
		for range 4 * (len(space.Axes()) + space.Cases()) {
			best = append(best, Place{Choice: random.IntN(space.Cases()), X: search.RandomPoint(random, len(space.Axes()))})
		}
		for i := range best {
			best[i].Loss = s.at(best[i].Choice, best[i].X)
		}
	}
	from := slices.MinFunc(best, func(a, b Place) int { return cmp.Compare(a.Loss, b.Loss) })
	end := search.Descend(s.function(from.Choice), append([]float64{}, from.X...), tolerance, 0)
	return Place{from.Choice, end.X, end.Value}
}
