// Asm writes the AVX2 kernels of the raster package, with avo. It is a module
// of its own so that games do not depend on avo. Run it with go generate.
//
// Each kernel gives exactly the pixels of the portable code that it replaces.
package main

//go:generate go run . -pkg raster -out ../../modules/runtime/gfx/raster/kernels_amd64.s -stubs ../../modules/runtime/gfx/raster/kernels_amd64.go

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	pixelSize   = 4 // bytes
	vectorWidth = 8 // pixels
	vectorSize  = vectorWidth * pixelSize
)

func main() {
	build.Package("github.com/hosanna-go/hosanna/modules/runtime/gfx/raster")
	build.ConstraintExpr("!purego")
	blendKernels()
	sampleKernels()
	passKernels()
	build.Generate()
}

// begin starts a kernel whose only argument points to a struct of the raster
// package, and returns a function that gives the address of one of its fields.
// The address of a slice is that of its pointer.
func begin(name, argument, doc string) (field func(string) operand.Mem) {
	build.TEXT(name, build.NOSPLIT, "func(job *"+argument+")")
	build.Doc(name + " " + doc)
	build.Pragma("noescape")
	job := build.Dereference(build.Param("job"))
	return func(name string) operand.Mem {
		address, err := job.Field(name).Resolve()
		if err != nil {
			address, err = job.Field(name).Base().Resolve()
		}
		if err != nil {
			panic(err)
		}
		return address.Addr
	}
}

// finish ends a kernel, sparing the SSE code that follows a stall.
func finish() {
	build.VZEROUPPER()
	build.RET()
}

func load(from operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

// loadBytes loads a number of pixels as a number of bytes.
func loadBytes(from operand.Op) reg.GPVirtual {
	r := load(from)
	build.SHLQ(operand.U8(2), r)
	return r
}

func at(base reg.Register) operand.Mem { return operand.Mem{Base: base} }

func jump(instruction func(operand.Op), label string) { instruction(operand.LabelRef(label)) }
