package cli

import "runtime"

// withBallast is for an action that searches. It makes much garbage beside a tiny
// heap, so the collector would take a tenth of the time. A block that is never
// touched raises the collector's goal, and unlike GOGC, adds little to a large heap.
func withBallast(action func(r *run, args []string) error) func(r *run, args []string) error {
	return func(r *run, args []string) error {
		defer runtime.KeepAlive(make([]byte, 16<<20))
		return action(r, args)
	}
}
