// Command gen translates the kernels of the given packages from Go to AVX2
// assembly, so that each is written once and both paths give the same bits.
//
// A kernel is a function marked with the name under which it is called:
//
//	//vec:kernel Dot
//	func dotGo(a, b []float64) float64 { … }
//
// It is written in this part of Go, and anything else is refused:
//
//   - Parameters and fields are float64, int, slices, and pointers to structs.
//     The result, if any, is one float64.
//   - Loops are "for name := range slice". A loop over i runs many elements at a
//     time, so its rounds must be independent: it stores only at index i, and
//     gathers only in element i%4 of a vec.Lanes.
//   - Arithmetic is + − × ÷, math.FMA, Sqrt and Abs, vec.Max and Min, and
//     on the bits of a number, + & | << >>. A product that is added to must be
//     rounded first, with float64(), since some compilers would fuse the two.
//   - An if compares two numbers, has no else, and only assigns to local
//     variables. A switch compares a number that is the same for all i.
//   - Other kernels, and functions written this way, can be called, and are
//     inlined. A switch on a constant argument is then decided once, here.
//
// The assembly checks every index. On a bad one, and on a processor without
// AVX2, it jumps to the Go function, which panics or does the work.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"golang.org/x/tools/go/packages"
)

const (
	directive = "//vec:kernel "
	generator = "vec/gen"
)

// function is a Go function with what is needed to read its body.
type function struct {
	*ast.FuncDecl
	pkg    *packages.Package
	kernel string // the name that it is called under, if it is a kernel
}

func (f function) signature() *types.Signature {
	return f.pkg.TypesInfo.Defs[f.Name].(*types.Func).Signature()
}

func main() {
	log.SetFlags(0)
	functions := map[string]function{}
	for _, dir := range os.Args[1:] { // a package comes after those that it calls
		if err := translate(dir, functions); err != nil {
			log.Fatal(err)
		}
	}
}

func translate(dir string, functions map[string]function) error {
	// Type errors are let through, as a new kernel's name is not declared until this has run.
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: dir}, ".")
	if err != nil {
		return err
	}
	pkg := loaded[0]
	kernels := collect(pkg, functions)

	ctx := build.NewContext()
	constants := &constants{ctx: ctx}
	for _, k := range kernels {
		compile(ctx, constants, functions, k)
	}
	file, err := ctx.Result()
	if err != nil {
		return err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Concat(pass.FunctionPass(dropCopies), pass.Compile, pass.FunctionPass(checkRegisters)).Execute(file); err != nil {
		return err
	}
	assembly, err := printer.NewGoAsm(printer.Config{Name: generator}).Print(file)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "kernels_amd64.s"), assembly, 0o644),
		writeStubs(filepath.Join(dir, "kernels_amd64.go"), pkg, kernels, true),
		writeStubs(filepath.Join(dir, "kernels_other.go"), pkg, kernels, false),
	)
}

// collect adds the package's functions to those that can be inlined, and returns its kernels.
func collect(pkg *packages.Package, functions map[string]function) (kernels []function) {
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || ast.IsGenerated(file) {
				continue
			}
			f := function{FuncDecl: decl, pkg: pkg}
			functions[pkg.TypesInfo.Defs[decl.Name].(*types.Func).FullName()] = f
			if decl.Doc == nil {
				continue
			}
			if f.kernel, ok = strings.CutPrefix(decl.Doc.List[len(decl.Doc.List)-1].Text, directive); ok {
				kernels = append(kernels, f)
				functions[pkg.PkgPath+"."+f.kernel] = f
			}
		}
	}
	return kernels
}
