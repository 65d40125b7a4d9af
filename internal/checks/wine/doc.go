// Package wine tests the Windows build of varicat under Wine, beside the Linux build.
package wine
