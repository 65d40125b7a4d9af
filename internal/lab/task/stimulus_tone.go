package task

var tone = kind{
	name:       "tone",
	properties: []property{{"pitch", "500", 50, 12000}, {"duration", "500", 30, 10000}, {"volume", "0.2", 0.001, 1}},
	guesses: []guess{
		{"pitch", []string{"pitch"}, []float64{100, 8000}, 20, []float64{400, 1000}, nil},
		{"duration", []string{"duration"}, []float64{50, 5000}, 50, []float64{200, 800}, nil},
	},
	audible: true,
	larger:  audibleLook,
}
