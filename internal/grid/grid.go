// Package grid lays out the rows that kernels work on.
package grid

// New returns rows of zeros in one block, with room for each to grow to the given capacity.
func New(rows, columns, capacity int) [][]float64 {
	cells, g := make([]float64, rows*capacity), make([][]float64, rows)
	for row := range g {
		g[row] = cells[row*capacity : row*capacity+columns : (row+1)*capacity]
	}
	return g
}
