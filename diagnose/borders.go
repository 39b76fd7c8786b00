package diagnose

import (
	"image"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
)

// This file decides whose a type is, and so how far into it the finder reads.

type access uint8

const (
	open    access = iota // the game's: its numbers, and all that it points at
	shallow               // another module's: the numbers in its own memory
	closed                // nothing
)

// plainData is the types of closed packages in which games keep their own numbers.
var plainData = []reflect.Type{
	reflect.TypeFor[dmath.Vec2](), reflect.TypeFor[transform.TransformData](), reflect.TypeFor[image.Point](), reflect.TypeFor[image.Rectangle](),
	reflect.TypeFor[inbetween.Vec3](), reflect.TypeFor[inbetween.Pose](),
}

// closedPackages is the library's own, but for this one, of which only a Watcher leads anywhere.
var closedPackages = []string{"", "/components", "/ebitenloop", "/plain", "/schedules", "/snapshots", "/timestep"}

var closedModules = []string{"github.com/hajimehoshi/ebiten", "github.com/ebitengine", "github.com/yohamta/donburi"}

// borders is the paths of the game's own modules.
type borders []string

func bordersOf(game any) (b borders) {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path != "" {
		b = append(b, info.Main.Path)
	}
	t := reflect.TypeOf(game)
	for t != nil && t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	// The game may be a module apart from the program. Its path is taken to be host/owner/name.
	if t != nil && strings.Contains(t.PkgPath(), ".") {
		parts := strings.Split(t.PkgPath(), "/")
		b = append(b, strings.Join(parts[:min(len(parts), 3)], "/"))
	}
	return b
}

func (b borders) access(t reflect.Type) access {
	path, test := strings.CutSuffix(t.PkgPath(), "_test")
	within := func(module string) bool { return path == module || strings.HasPrefix(path, module+"/") }
	library := reflect.TypeFor[inbetween.Options]().PkgPath()
	host, _, _ := strings.Cut(path, "/")
	switch {
	case strings.HasPrefix(t.Name(), "_Ctype_"): // which may be memory that C has freed
		return closed
	case path == "", path == "main", path == "command-line-arguments", test:
		return open
	case slices.Contains(plainData, t):
		return shallow
	case t == reflect.TypeFor[Watcher](), within(library) && slices.Contains(closedPackages, path[len(library):]), slices.ContainsFunc(closedModules, within):
		return closed
	case slices.ContainsFunc(b, within):
		return open
	case !strings.Contains(host, "."): // the standard library
		return closed
	}
	return shallow
}

// guarded reports whether a struct has a lock, and so may belong to another goroutine.
func guarded(t reflect.Type) bool {
	for i := range t.NumField() {
		switch t.Field(i).Type {
		case reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[*sync.Mutex](), reflect.TypeFor[*sync.RWMutex]():
			return true
		}
	}
	return false
}
