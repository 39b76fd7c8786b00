package memory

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
	"github.com/inbetween/inbetween/internal/storage"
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

var library = reflect.TypeFor[inbetween.Options]().PkgPath()

// closedPackages is the library's own, but for diagnose, of which only a Watcher leads anywhere.
var closedPackages = []string{"", "/components", "/ebitenloop", "/plain", "/schedules", "/snapshots", "/timestep"}

var closedModules = []string{"github.com/hajimehoshi/ebiten", "github.com/ebitengine", donburiModule}

const donburiModule = "github.com/yohamta/donburi"

// hidesNothing reports whether a closed type is too dull to tell the user of. Those of
// this library and of donburi lead to the world, which is read anyway.
func hidesNothing(t reflect.Type) bool {
	path := t.PkgPath()
	return strings.HasPrefix(path, library) || strings.HasPrefix(path, donburiModule) ||
		path == "sync" || path == "time" || t.String() == "ebiten.Image"
}

// borders is the paths of the game's own modules.
type borders []string

func bordersOf(game reflect.Type) (b borders) {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path != "" {
		b = append(b, info.Main.Path)
	}
	// The game may be a module apart from the program. Its path is taken to be host/owner/name.
	if game != nil && strings.Contains(pointee(game).PkgPath(), ".") {
		parts := strings.Split(pointee(game).PkgPath(), "/")
		b = append(b, strings.Join(parts[:min(len(parts), 3)], "/"))
	}
	return b
}

func (b borders) access(t reflect.Type) access {
	path, test := strings.CutSuffix(t.PkgPath(), "_test")
	within := func(module string) bool { return path == module || strings.HasPrefix(path, module+"/") }
	rest, inLibrary := strings.CutPrefix(path, library)
	ours := inLibrary && slices.Contains(closedPackages, rest) || t.String() == "diagnose.Watcher"
	host, _, _ := strings.Cut(path, "/")
	switch {
	case strings.HasPrefix(t.Name(), "_Ctype_"): // which may be memory that C has freed
		return closed
	case path == "", path == "main", path == "command-line-arguments", test:
		return open
	case slices.Contains(plainData, t):
		return shallow
	case ours, slices.ContainsFunc(closedModules, within):
		return closed
	case slices.ContainsFunc(b, within):
		return open
	case !strings.Contains(host, "."): // the standard library
		return closed
	}
	return shallow
}

// mayBeGuarded reports whether a struct has a lock, or has a field whose lock may be meant
// for the struct too. seen is the structs tried so far, since a type may contain itself.
func (b borders) mayBeGuarded(t reflect.Type, seen map[reflect.Type]bool) bool {
	if t.Kind() != reflect.Struct || b.access(t) == closed || seen[t] {
		return false
	}
	seen[t] = true
	return storage.HasLock(t) || anyField(t, func(f reflect.StructField) bool {
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		// A type of no size has Lock only so that go vet reports its copies.
		locks := inner.Size() > 0 && reflect.PointerTo(inner).Implements(reflect.TypeFor[sync.Locker]())
		// A named field's lock is taken to be for that field's own collections, if it has any.
		keepsItsLock := !f.Anonymous && (anyField(inner, isMap) || anyField(inner, isSlice) && !locks)
		return !keepsItsLock && (locks || b.mayBeGuarded(inner, seen))
	})
}

func isMap(f reflect.StructField) bool   { return f.Type.Kind() == reflect.Map }
func isSlice(f reflect.StructField) bool { return f.Type.Kind() == reflect.Slice }

// anyField reports whether t is a struct with a field that matches.
func anyField(t reflect.Type, matches func(reflect.StructField) bool) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if matches(t.Field(i)) {
			return true
		}
	}
	return false
}
