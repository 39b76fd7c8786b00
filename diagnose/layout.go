package diagnose

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/plain"
)

// This file works out, once for each type and place, where the numbers and the pointers are.

// A root is where reading starts: the game, or one component type in one archetype.
type root struct {
	component donburi.IComponentType // nil for the game
	*archetype
	// name is that of its type, and home that of the type's package.
	name, home string
	// silent says that nothing under it is a finding, and observed that ObservePose reads it.
	silent, observed bool
	borders          borders
	// layouts has one for each field that leads somewhere, and not for each path, so that it stays finite.
	layouts map[lead]*layout
}

// A lead is a struct's field, and a type that is reached from it through a link of another.
type lead struct {
	holder, link, target reflect.Type
	field                string
	hidden, shared       bool
}

// A trail is the way from a root to a value.
type trail struct {
	*root
	// path is as Go writes it after the root, and owner is how much of it leads to
	// the innermost struct that has a name in the game, which is ownerName.
	path      string
	owner     int
	ownerName string
	// fields is the names on the way, and types those of the value's own type and component.
	fields, types []string
	holder        reflect.Type // the struct that has the last of the fields
	// element is how much of path leads to the element of a slice that holds the value, or 0.
	element int
	inArray bool // that element is an array's, and so never moves as the collection grows
	many    bool // the way leads through a collection or an interface
	copied  bool // the value lies in a map or an interface, and has no address
	foreign bool // it lies in another module's struct
	guarded bool // it lies in a struct that has a lock, other than the game
	shared  bool // it lies in or is reached from a struct that a lock may guard
	private bool // in a field that the game cannot name
}

// A layout is what a value of one type holds, in its own memory.
type layout struct {
	trail
	typ        reflect.Type
	size       uintptr
	numbers    []number
	quantities []*quantity
	links      []*link
	tags       []uintptr // the offsets of its fields of type plain.Tag
	tagPath    string    // the path of the first of those
	hasSpeed   bool      // some field is named as a velocity
}

type number struct {
	offset uintptr
	kind   reflect.Kind
}

// A link is a pointer, slice, long array, map or interface.
type link struct {
	trail
	target reflect.Type
	offset uintptr
	last   *layout // where it led the last time
}

// A quantity is one number, or the two or three axes of a vector.
type quantity struct {
	trail
	meaning
	layout *layout
	// axes is its places in the layout's numbers, and leaves what each adds to the path.
	axes   []int
	leaves []string
	typ    reflect.Type // of each number
	sampling
}

// longestVector is the longest array of numbers whose elements are told apart by their index.
const longestVector = 4

func isNumber(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64 }
func isWhole(t reflect.Type) bool  { return t.Kind() < reflect.Float32 }

// typeName returns a type's name without its type arguments.
func typeName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

func newLayout(t reflect.Type, at trail) *layout {
	l := &layout{trail: at, typ: t, size: t.Size()}
	l.add(t, 0, at)
	return l
}

func (at trail) field(holder reflect.Type, name string) trail {
	at.holder = holder
	at.path, at.fields, at.types = at.path+"."+name, append(slices.Clip(at.fields), name), nil
	return at
}

func (l *layout) add(t reflect.Type, offset uintptr, at trail) {
	access := at.borders.access(t)
	if t == reflect.TypeFor[plain.Tag]() {
		l.tags, l.tagPath = append(l.tags, offset), cmp.Or(l.tagPath, at.path)
	}
	if access == closed {
		return
	}
	if t.PkgPath() != "" {
		at.types = append(slices.Clip(at.types), typeName(t))
	}
	kind := t.Kind()
	switch {
	case isNumber(t):
		l.addQuantity(at, t, []uintptr{offset}, []string{""}, "", false)
	case kind == reflect.Struct:
		l.addStruct(t, offset, at, access)
	case kind == reflect.Array && t.Len() <= longestVector && isNumber(t.Elem()):
		l.addArray(t, offset, at)
	case at.foreign, at.guarded, at.shared && kind == reflect.Map:
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map, kind == reflect.Interface:
		l.links = append(l.links, &link{trail: at, target: t, offset: offset})
	}
}

func (l *layout) addArray(t reflect.Type, offset uintptr, at trail) {
	var offsets []uintptr
	var leaves []string
	for i := range t.Len() {
		offsets, leaves = append(offsets, offset+uintptr(i)*t.Elem().Size()), append(leaves, fmt.Sprintf("[%d]", i))
	}
	if at.borders.access(t.Elem()) != closed && (t.Len() == 2 || t.Len() == 3) {
		l.addQuantity(at, t.Elem(), offsets, leaves, "", false)
		return
	}
	for i, leaf := range leaves {
		element := at
		element.path += leaf
		l.add(t.Elem(), offsets[i], element)
	}
}

func (l *layout) addStruct(t reflect.Type, offset uintptr, at trail, access access) {
	// A number that is read while it is written does no harm, but a slice or a map would.
	// The game's own lock is usually held during a step, so it rules out only maps, where a wrong guess is fatal.
	isGame := at.component == nil && at.path == ""
	at.guarded = at.guarded || !isGame && storage.HasLock(t)
	at.shared = at.shared || at.borders.mayBeGuarded(t, map[reflect.Type]bool{})
	if !slices.Contains(plainData, t) {
		if words := telling(typeName(t)); at.path != "" && len(words) > 0 && !vectorWords[words[0]] {
			at.owner, at.ownerName = len(at.path), typeName(t)
		}
		at.foreign = at.foreign || access == shallow
	}
	var numbers []reflect.StructField
	for i := range t.NumField() {
		f := t.Field(i)
		switch {
		case f.Name == "_", f.Tag.Get("diagnose") == "-":
		case isNumber(f.Type) && at.borders.access(f.Type) != closed:
			numbers = append(numbers, f)
		default:
			inner := at.field(t, f.Name)
			inner.private = at.private || access == shallow && !f.IsExported()
			if f.Anonymous && t.NumField() == 1 { // a struct that only wraps a vector names it
				inner.types = at.types
			}
			l.add(f.Type, offset+f.Offset, inner)
		}
	}
	groups, lettered := vectors(numbers, t.NumField()), 0
	for _, group := range groups {
		if axis, _ := axisOf(group[0].Name); axis >= 0 {
			lettered++
		}
	}
	for _, group := range groups {
		var offsets []uintptr
		var leaves []string
		for _, f := range group {
			offsets, leaves = append(offsets, offset+f.Offset), append(leaves, "."+f.Name)
		}
		axis, stem := axisOf(group[0].Name)
		own := at
		own.private = at.private || access == shallow && !group[0].IsExported()
		if len(group) < t.NumField() && (axis >= 0 || isGame) {
			// The struct holds more than this, so its name seldom is this quantity's.
			own.types = slices.DeleteFunc(slices.Clone(at.types), func(name string) bool {
				return !cameraWords.hasAny(split(name)) && (lettered != 1 || isGame || !hiddenWords.hasAny(split(name)))
			})
		}
		l.addQuantity(own, group[0].Type, offsets, leaves, stem, axis >= 0)
	}
}

// vectors groups a struct's numbers: axes that share a name, or a struct of two floats whose names say nothing.
func vectors(numbers []reflect.StructField, fields int) (groups [][]reflect.StructField) {
	if fields == 2 && len(numbers) == 2 && numbers[0].Type == numbers[1].Type && !isWhole(numbers[0].Type) &&
		len(telling(numbers[0].Name+"_"+numbers[1].Name)) == 0 {
		return [][]reflect.StructField{numbers}
	}
	for _, f := range numbers {
		axis, stem := axisOf(f.Name)
		i := slices.IndexFunc(groups, func(group []reflect.StructField) bool {
			first, itsStem := axisOf(group[0].Name)
			return first == 0 && axis == len(group) && stem == itsStem && f.Type == group[0].Type
		})
		if i < 0 {
			groups = append(groups, []reflect.StructField{f})
		} else {
			groups[i] = append(groups[i], f)
		}
	}
	return groups
}

func (l *layout) addQuantity(at trail, t reflect.Type, offsets []uintptr, leaves []string, stem string, axes bool) {
	q := &quantity{trail: at, layout: l, leaves: leaves, typ: t}
	for _, offset := range offsets {
		q.axes, l.numbers = append(q.axes, len(l.numbers)), append(l.numbers, number{offset, t.Kind()})
	}
	var own []string
	if stem != "" {
		own = append(own, stem)
	}
	if t.PkgPath() != "" {
		own = append(own, typeName(t))
	}
	if n := len(at.fields); n > 0 {
		own = append(own, at.fields[n-1])
	}
	own = append(own, at.types...)
	vector := len(offsets) > 1 && !isWhole(t)
	q.meaning = interpret(own, at.fields, axes || len(offsets) > 1 && positionWords.hasAny(split(strings.Join(own, "_"))), isWhole(t))
	if q.role == unnamed && vector && !at.foreign {
		q.role = position
	}
	if at.component != nil && at.camera {
		q.camera, q.drawn = true, true
	}
	l.hasSpeed = l.hasSpeed || q.speed
	l.quantities = append(l.quantities, q)
}

// to returns the layout of what the link leads to, which is of type t; or nil if that holds nothing to read.
func (k *link) to(t reflect.Type) *layout {
	if k.last == nil || k.last.typ != t {
		key := lead{holder: k.holder, link: k.target, target: t, shared: k.shared}
		for _, key.field = range k.fields {
			key.hidden = key.hidden || hiddenWords.hasAny(split(key.field))
		}
		k.last = k.layouts[key]
		if k.last == nil {
			k.last = k.plan(t)
			k.layouts[key] = k.last
		}
	}
	if len(k.last.numbers)+len(k.last.links) == 0 {
		return nil
	}
	return k.last
}

func (k *link) plan(t reflect.Type) *layout {
	at := k.trail
	at.element, at.copied = 0, false
	switch k.target.Kind() {
	case reflect.Slice, reflect.Array:
		at.path, at.many = at.path+"["+string(rune('i'+strings.Count(at.path, "[")%8))+"]", true
		at.inArray = k.target.Kind() == reflect.Array
		at.element, at.copied = len(at.path), k.copied && at.inArray
	case reflect.Map:
		at.path, at.many, at.copied = at.path+"[key]", true, true
	case reflect.Interface:
		at.copied = true
		isGame := k.component == nil && k.path == ""
		if !isGame {
			at.path, at.many = at.path+".("+at.spell(t)+")", true
		}
	}
	l := newLayout(t, at)
	if at.element != 0 && isNumber(t) && isWhole(t) && len(l.quantities) > 0 && !l.quantities[0].role.named() {
		return &layout{typ: t} // a tile map, or bytes
	}
	return l
}

// spell writes a type as code beside the root's type would.
func (r *root) spell(t reflect.Type) string {
	if t == reflect.TypeFor[dmath.Vec2]() {
		return "dmath.Vec2"
	} else if r.home == "" {
		return t.String()
	}
	return strings.Replace(t.String(), r.home+".", "", 1)
}

// title returns what the root is called.
func (r *root) title() string { return cmp.Or(r.name, "game") }

// optedOut reports whether a marker asks that the quantity be left as it is.
func (q *quantity) optedOut() bool {
	if q.component == nil {
		return false
	}
	channels := map[role]motion.Channels{position: motion.Translation, angle: motion.Rotation, scale: motion.Scale}[q.role]
	return q.rules.OptedOut&channels == channels && channels != 0
}
