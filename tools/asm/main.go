// Asm writes the AVX2 and AVX-512 kernels of the raster package, with avo. It is a module
// of its own so that games do not depend on avo. Run it with go generate.
//
// Each kernel gives exactly the pixels of the portable code that it replaces.
package main

//go:generate go run . -pkg raster -out ../../modules/runtime/gfx/raster/kernels_amd64.s -stubs ../../modules/runtime/gfx/raster/kernels_amd64.go

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	pixelSize   = 4 // bytes
	vectorWidth = 8 // pixels, with AVX2
	vectorSize  = vectorWidth * pixelSize
)

func main() {
	build.Package("github.com/hosanna-go/hosanna/modules/runtime/gfx/raster")
	build.ConstraintExpr("!purego")
	blendKernels()
	sampleKernels()
	passKernels()
	build.Generate()
	if err := checkRegisters(flag.Lookup("out").Value.String()); err != nil {
		log.Fatal(err)
	}
}

// checkRegisters refuses an AVX2 kernel that has more than sixteen vectors in use. avo
// would give it registers that only AVX-512 has, and no test would notice where that is.
func checkRegisters(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	upper := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`)
	for _, kernel := range strings.Split(string(text), "TEXT ·")[1:] {
		if name, _, _ := strings.Cut(kernel, "("); !strings.HasSuffix(name, avx512.name) && upper.MatchString(kernel) {
			return fmt.Errorf("%s uses %s, which AVX2 does not have", name, upper.FindString(kernel))
		}
	}
	return nil
}

// begin starts a kernel whose only argument points to a struct of the raster
// package, and returns a function that gives the address of one of its fields.
// The address of a slice is that of its pointer.
func begin(name, argument, doc string) (field func(string) operand.Mem) {
	build.TEXT(name, build.NOSPLIT, "func(job *"+argument+")")
	build.Doc(name + " " + doc)
	build.Pragma("noescape")
	field, _ = fieldsOf("job")
	return field
}

// fieldsOf is begin's function for any argument, and the register that it points with.
func fieldsOf(argument string) (field func(string) operand.Mem, pointer reg.Register) {
	pointer = build.Load(build.Param(argument), build.GP64())
	job := build.Param(argument).Dereference(pointer)
	return func(name string) operand.Mem {
		address, err := job.Field(name).Resolve()
		if err != nil {
			address, err = job.Field(name).Base().Resolve()
		}
		if err != nil {
			panic(err)
		}
		return address.Addr
	}, pointer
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
