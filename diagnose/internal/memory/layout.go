package memory

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/plain"
)

// This file works out, once for each path, where the numbers and the pointers are.

// A Layout is what the value at the end of a path holds in its own memory.
type Layout struct {
	*Path
	Numbers []Number
	Tag     Number // a field of type plain.Tag, if Tag.Path is not nil
	// HasRoom says that it is a struct of the game's own, to which a Tag can be added.
	HasRoom bool

	links []*link
	outer *Layout // the one whose link leads here
}

// A Number is one number of a layout.
type Number struct {
	*Path
	Offset uintptr
	Place  int // in the layout's Numbers
	load   func(storage.Pointer) float64
}

// A link is a pointer, slice, long array, map or interface.
type link struct {
	*Path
	in     *Layout
	offset uintptr
	leads  []*Layout // one for each type that it has led to
}

var loaders = map[reflect.Kind]func(storage.Pointer) float64{
	reflect.Float32: load[float32], reflect.Float64: load[float64], reflect.Uintptr: load[uintptr],
	reflect.Int: load[int], reflect.Int8: load[int8], reflect.Int16: load[int16], reflect.Int32: load[int32], reflect.Int64: load[int64],
	reflect.Uint: load[uint], reflect.Uint8: load[uint8], reflect.Uint16: load[uint16], reflect.Uint32: load[uint32], reflect.Uint64: load[uint64],
}

func load[N inbetween.Number](at storage.Pointer) float64 { return float64(*storage.As[N](at)) }

// IsWhole reports whether t is an integer type.
func IsWhole(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr }

// longestVector is the longest array of numbers whose elements are told apart by their index: a quaternion.
const longestVector = 4

var worldType = reflect.TypeFor[donburi.World]()

// steps has the step that each kind of link takes.
var steps = map[reflect.Kind]Step{reflect.Pointer: Deref, reflect.Slice: Element, reflect.Array: Element, reflect.Map: Entry, reflect.Interface: Assert}

func (r *Reader) newLayout(at *Path, outer *Layout) *Layout {
	r.layouts++
	l := &Layout{Path: at, outer: outer}
	l.HasRoom = at.Type.Kind() == reflect.Struct && r.borders.access(at.Type) == open
	r.add(l, at, 0)
	return l
}

func (l *Layout) isEmpty() bool { return len(l.Numbers)+len(l.links) == 0 }

// add enters the value at an offset into a layout.
func (r *Reader) add(l *Layout, at *Path, offset uintptr) {
	t, kind := at.Type, at.Type.Kind()
	switch {
	case t == reflect.TypeFor[plain.Tag]():
		l.Tag.Path, l.Tag.Offset = at, offset
	case r.borders.access(t) == closed && t != worldType:
		if !hidesNothing(t) {
			r.leave(at, t.PkgPath())
		}
	case loaders[kind] != nil:
		l.Numbers = append(l.Numbers, Number{at, offset, len(l.Numbers), loaders[kind]})
	case kind == reflect.Struct:
		r.addStruct(l, at, offset)
	case kind == reflect.Array && t.Len() <= longestVector && loaders[t.Elem().Kind()] != nil:
		for i := range t.Len() {
			r.add(l, at.then(Index, t.Elem(), fmt.Sprint(i)), offset+uintptr(i)*t.Elem().Size())
		}
	case kind == reflect.Func, kind == reflect.Chan, kind == reflect.UnsafePointer:
		r.leave(at, kind.String())
	case steps[kind] == Start: // a string or a bool
	case at.Foreign != nil:
		r.leave(at.Foreign, at.Foreign.Type.PkgPath())
	case at.guarded, at.shared && kind == reflect.Map:
		r.leave(at, "a lock may guard it")
	default:
		l.links = append(l.links, &link{Path: at, in: l, offset: offset})
	}
}

func (r *Reader) addStruct(l *Layout, at *Path, offset uintptr) {
	t := at.Type
	// A number that is read while it is written does no harm, but a slice or a map would.
	// The game's own lock is usually held during a step, so it rules out only maps, where a wrong guess is fatal.
	at.guarded = at.guarded || !at.IsGame() && storage.HasLock(t)
	at.shared = at.shared || r.borders.mayBeGuarded(t, map[reflect.Type]bool{})
	theirs := r.borders.access(t) == shallow
	if theirs && at.Foreign == nil && !slices.Contains(plainData, t) {
		at.Foreign = at
	}
	for i := range t.NumField() {
		f := t.Field(i)
		field := at.then(Field, f.Type, f.Name)
		field.Package = f.PkgPath
		field.Private = at.Private || theirs && !f.IsExported()
		if f.Tag.Get("diagnose") == "-" {
			r.leave(field, `tagged diagnose:"-"`)
		} else if f.Name != "_" {
			r.add(l, field, offset+f.Offset)
		}
	}
}

// leave notes that a path is not followed, and why.
func (r *Reader) leave(at *Path, why string) { r.Unread[fmt.Sprintf("%v (%s)", at, why)] = true }

// target returns the layout of the t that a link leads to, or nil if there is nothing to read.
func (r *Reader) target(k *link, t reflect.Type) *Layout {
	i := slices.IndexFunc(k.leads, func(l *Layout) bool { return l.Type == t })
	if i < 0 {
		i = len(k.leads)
		k.leads = append(k.leads, r.plan(k.then(steps[k.Type.Kind()], t, ""), k.in))
	}
	if k.leads[i].isEmpty() {
		return nil
	}
	return k.leads[i]
}

// plan makes the layout at the end of a link. Each path has its own, so that a finding names
// the right owner. Only a type that lies twice on its own path shares one, which keeps paths finite.
func (r *Reader) plan(at *Path, outer *Layout) *Layout {
	var same []*Layout
	for l := outer; l != nil; l = l.outer {
		if l.Type == at.Type && l.Step == at.Step && (l.shared || !at.shared) {
			same = append(same, l)
		}
	}
	switch {
	case len(same) >= 2:
		same[0].Recurs = true
		return same[0]
	case r.layouts >= maxPaths:
		r.reach(at, tooBranched)
		return &Layout{Path: at}
	}
	l := r.newLayout(at, outer)
	if at.Step == Element && IsWhole(at.Type) && !l.isEmpty() && !r.wants(l) {
		r.leave(at.Parent, "a list of integers")
		l.Numbers = nil
	}
	return l
}
