package models

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/model/param"
	"example.org/varicat/vec"
)

// DIVA is Kurtz's divergent autoencoder.
func DIVA() model.Model {
	return model.Model{
		Name: "diva", Summary: "a divergent autoencoder: the category that best reconstructs the stimulus is chosen",
		Source: "Kurtz (2007), Psychonomic Bulletin & Review, 14, 560-576; focusing from Conaway & Kurtz (2014), Proceedings of the Cognitive Science Society, 2062-2067",
		Doc: `All categories share a layer of hidden units, and each has a channel of outputs,
one for each dimension. The training stimuli's range is scaled to −1 and 1.

    h = σ([1, x] · V)
    y = [1, h] · W                         for each category; σ of it, if logistic
    F ∝ min(exp(beta · f), 10⁷)            f is the mean |y − y'| over pairs of categories
    P ∝ 1 / Σ F · max((y − z)², 10⁻⁷)      over the dimensions

The target z is x, or (x + 1)/2 for logistic outputs. Feedback trains the hidden
layer and the true category's channel, by backpropagation of δ = 2 (y − z). The
first weights are drawn evenly from ±weight_range, so this is a random learner.

We did not have the papers. The equations are those of catlearn's slpDIVA, but for
its softmax of 1/error, in place of the ratio above. From the same first weights it
gives catlearn's errors. rate and weight_range are those that catlearn suggests.
Our choices: three hidden units, and outputs that are logistic if training has only
two values on every dimension, and else linear. A high rate makes linear ones diverge.`,
		Params: []model.Param{
			param.Rate("rate", "learning rate", .15, .01, 2),
			param.Rate("beta", "focusing on the dimensions on which the channels differ", 5, .1, 50),
			initial(fixed(param.Positive("weight_range", "the largest size of a first weight", 1, .05, 3))),
			initial(model.Param{Name: "hidden", Doc: "number of hidden units, rounded", Default: 3, Allowed: model.Between(1, 1000), From: 1, To: 10, Fixed: true}),
			{Name: "outputs", Doc: "the output units; logistic by default for two-valued features", Choices: divaOutputs, Fixed: true},
		},
		Distinct: []string{"rate", "beta"},
		Traits:   func(model.Values) model.Traits { return model.Traits{Random: true, RandomStart: true} },
		New:      newDIVA,
	}
}

func divaOutputs(t *model.Task) []string {
	for _, x := range t.Stimuli[:t.Foreseen] {
		for d := range x {
			if x[d] != t.Low[d] && x[d] != t.High[d] {
				return []string{"linear", "logistic"}
			}
		}
	}
	return []string{"logistic", "linear"}
}

type diva struct {
	rate, beta, weightRange float64
	logistic                float64 // 1 if the outputs are, or 0
	pairs                   float64 // of categories
	middle, perUnit         []float64
	random                  *rand.Rand

	// Rows run along the dimensions, which may be hundreds.
	weights    []float64     // all of those below
	hiddenBias []float64     // the first row of V
	encoder    [][]float64   // the rest of V, by hidden unit
	decoders   [][][]float64 // W by category: a row for the bias, and then one for each hidden unit

	// For the latest stimulus.
	x, target, focus, delta []float64 // by dimension
	hidden                  []float64
	outputs                 [][]float64 // by category, then dimension
}

func newDIVA(t *model.Task, v model.Values) model.Learner {
	dims, categories, hidden := len(t.Dimensions), len(t.Categories), int(math.Round(v.Float("hidden")))
	byDimension := vec.Grid(4, dims, dims)
	l := &diva{
		logistic: oneIf(v.Choice("outputs") == "logistic"), pairs: float64(categories*(categories-1)) / 2,
		weights: make([]float64, (dims+1)*hidden+categories*(hidden+1)*dims), outputs: vec.Grid(categories, dims, dims),
		x: byDimension[0], target: byDimension[1], focus: byDimension[2], delta: byDimension[3], hidden: make([]float64, hidden),
	}
	l.middle, l.perUnit = signedScale(t)
	l.hiddenBias, l.encoder = l.weights[:hidden], slices.Collect(slices.Chunk(l.weights[hidden:(dims+1)*hidden], dims))
	l.decoders = slices.Collect(slices.Chunk(slices.Collect(slices.Chunk(l.weights[(dims+1)*hidden:], dims)), hidden+1))
	l.Tune(v)
	return l
}

// signedScale gives what takes the training stimuli's range to −1 and 1: (x − middle) × perUnit.
func signedScale(t *model.Task) (middle, perUnit []float64) {
	middle, perUnit = make([]float64, len(t.Low)), make([]float64, len(t.Low))
	for d, low := range t.Low {
		middle[d], perUnit[d] = (low+t.High[d])/2, 1/t.Spread[d]
		if t.High[d] > low {
			perUnit[d] = 2 / (t.High[d] - low)
		}
	}
	return middle, perUnit
}

func (l *diva) Tune(v model.Values) bool {
	l.rate, l.beta, l.weightRange = v.Float("rate"), v.Float("beta"), v.Float("weight_range")
	return len(l.hidden) == int(math.Round(v.Float("hidden")))
}

func (l *diva) UseRandom(random *rand.Rand) { l.random = random }

func (l *diva) CopyState(from model.Learner) { copy(l.weights, from.(*diva).weights) }

func (l *diva) Reset() {
	for i := range l.weights {
		l.weights[i] = l.weightRange * (2*l.random.Float64() - 1)
	}
}

func (l *diva) Predict(s model.Stimulus, p []float64) { divaRespond(l, s.X, p) }

//vec:kernel divaRespond
func divaRespondGo(l *diva, stimulus, p []float64) {
	for i := range l.x {
		x := (stimulus[i] - l.middle[i]) * l.perUnit[i]
		l.x[i], l.target[i] = x, x
		if l.logistic == 1 {
			l.target[i] = (x + 1) / 2
		}
	}
	for m := range l.hidden {
		l.hidden[m] = vec.Dot(l.x, l.encoder[m])
	}
	for i := range l.hidden {
		l.hidden[i] = sigmoid(l.hiddenBias[i] + l.hidden[i])
	}
	for k := range p {
		decode(l.outputs[k], l.hidden, l.decoders[k], l.logistic)
	}
	for i := range l.focus {
		difference := 0.0
		for k := range p {
			for other := range k {
				difference += math.Abs(l.outputs[k][i] - l.outputs[other][i])
			}
		}
		l.focus[i] = vec.Min(vec.Exp(l.beta*difference/l.pairs), 1e7) // its sum cancels in the ratio
	}
	for k := range p {
		var total vec.Lanes
		for i := range l.focus {
			miss := l.outputs[k][i] - l.target[i]
			total[i%4] += l.focus[i] * vec.Max(miss*miss, 1e-7)
		}
		p[k] = 1 / total.Sum()
	}
}

// decode sets out to [1, in] · layer, or to σ of that if logistic is 1.
func decode(out, in []float64, layer [][]float64, logistic float64) {
	for i := range out {
		net := layer[0][i]
		for from := range in {
			net += in[from] * layer[from+1][i]
		}
		if logistic == 1 {
			net = sigmoid(net)
		}
		out[i] = net
	}
}

// sigmoid is σ. It stays above the subnormal numbers, which are slow.
func sigmoid(net float64) float64 { return 1 / (1 + vec.Exp(vec.Min(-net, 100))) }

func (l *diva) Learn(_ model.Stimulus, f model.Feedback) {
	divaBackpropagate(l, l.outputs[f.Category], l.decoders[f.Category])
}

//vec:kernel divaBackpropagate
func divaBackpropagateGo(l *diva, outputs []float64, decoder [][]float64) {
	for i := range l.delta {
		l.delta[i] = 2 * (outputs[i] - l.target[i])
	}
	for m := range l.hidden {
		h := l.hidden[m]
		blame := h * (1 - h) * vec.Dot(decoder[m+1], l.delta)
		l.hiddenBias[m] = bounded(l.hiddenBias[m] - l.rate*blame)
		descend(l.encoder[m], l.x, l.rate*blame)
		descend(decoder[m+1], l.delta, l.rate*h)
	}
	descend(decoder[0], l.delta, l.rate)
}

// descend takes step × slope from some weights.
func descend(weights, slope []float64, step float64) {
	for i := range slope {
		weights[i] = bounded(weights[i] - step*slope[i])
	}
}
