package playcheck

import (
	"go/types"
	"slices"
	"strings"
)

const (
	engine      = "github.com/hosanna-go/hosanna/modules"
	loopPath    = engine + "/loop"
	runtimePath = engine + "/runtime"
	hs2dPath    = engine + "/hs2d"
	geomPath    = runtimePath + "/geom"
	gfxPath     = runtimePath + "/gfx"
	audioPath   = runtimePath + "/audio"
	ebitenPath  = "github.com/hajimehoshi/ebiten/v2"
)

// Studied reports whether the analyzers read the function bodies of a package, given
// whether it is the user's own. They read the engine's only to learn which callbacks
// it keeps and which arguments it adds up, and never report on it.
func Studied(path string, own bool) bool {
	return within(path, runtimePath, hs2dPath) || own && !inEngine(path)
}

func within(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func inEngine(path string) bool { return within(path, engine) }

func pathOf(obj types.Object) string {
	if obj == nil || obj == (*types.Func)(nil) || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

// output reports whether a package makes pictures, sounds or logs, and keeps no play.
func output(path string) bool {
	return within(path, gfxPath, audioPath, runtimePath+"/debug", runtimePath+"/telemetry",
		hs2dPath+"/sound", hs2dPath+"/surface", ebitenPath, "image", "log")
}

// callsBack reports whether the functions that a package keeps are gameplay. Package
// runtime itself takes its functions from a host.
func callsBack(path string) bool {
	return within(path, runtimePath, hs2dPath) && path != runtimePath && !output(path)
}

// inert reports whether a call to f can affect play only through its result.
func inert(f *types.Func) bool {
	switch path := pathOf(f); path {
	case "math", "math/bits", "cmp", "errors", "fmt", "strconv", "time", "unicode", "unicode/utf8", geomPath:
		return true
	case "strings":
		return f.Signature().Recv() == nil
	default:
		return output(path) || inEngine(path) && draws(f.Signature())
	}
}

// nameOf returns the package and the name of a type, or of the type that it points to.
func nameOf(t types.Type) (path, name string) {
	if named, ok := pointee(t).(*types.Named); ok {
		return pathOf(named.Obj()), named.Obj().Name()
	}
	return "", ""
}

func is(t types.Type, path string, names ...string) bool {
	p, name := nameOf(t)
	return p == path && slices.Contains(names, name)
}

func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	return types.Unalias(t)
}

// draws reports whether a function is given something to draw on.
func draws(sig *types.Signature) bool {
	for p := range sig.Params().Variables() {
		if is(p.Type(), gfxPath, "Screen", "Surface") || is(p.Type(), ebitenPath, "Image") {
			return true
		}
	}
	return false
}

// media reports whether a type is a picture or a sound, or a part of one. Points,
// rectangles and colours are not, since actors have them.
func media(t types.Type) bool {
	if results, ok := t.(*types.Tuple); ok {
		return results.Len() > 0 && media(results.At(0).Type())
	}
	switch path, name := nameOf(t); path {
	case "image":
		return name != "Point" && name != "Rectangle"
	case gfxPath:
		return slices.Contains([]string{"Screen", "Surface", "Image", "Texture", "Quad"}, name)
	default:
		return output(path) && path != "image/color"
	}
}

// asset reports whether a type holds only what is loaded to be shown or heard.
func asset(t types.Type, depth int) bool {
	if path, _ := nameOf(t); media(t) || path == hs2dPath+"/asset" || is(t, hs2dPath+"/sprite", "Frame", "Sheet", "Animation") {
		return true
	}
	switch t := pointee(t).Underlying().(type) {
	case interface{ Elem() types.Type }:
		return depth > 0 && asset(t.Elem(), depth-1)
	case *types.Struct:
		return depth > 0 && !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !asset(f.Type(), depth-1) })
	}
	return false
}

// stage reports whether a type is one of the interfaces through which the engine runs a game.
func stage(t types.Type) bool {
	return is(t, runtimePath, "Controller") || is(t, hs2dPath, "Scene", "Gameplay")
}
