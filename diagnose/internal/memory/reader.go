package memory

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// The limits of a reader, which bound its time and memory. Package diagnose states them.
const (
	maxNumbers  = 500_000 // of the world, and as many of the game; each value counts as one more
	maxElements = 20_000  // of one slice, array or map
	maxDepth    = 256     // links from a root
	maxPaths    = 50_000  // that have a layout
)

var (
	tooMany     = fmt.Sprintf("the limit is %d numbers in the world and as many in the game", maxNumbers)
	tooLong     = fmt.Sprintf("the limit is %d elements", maxElements)
	tooDeep     = fmt.Sprintf("the limit on depth is %d links", maxDepth)
	tooBranched = fmt.Sprintf("the limit is %d different paths", maxPaths)
)

// A Reader makes readings of one world and one game.
type Reader struct {
	// Unread is the paths that were not followed, each with the reason.
	Unread map[string]bool
	// Limits says which limit was reached at each path that was cut short.
	Limits map[string]string

	world      donburi.World
	game       Value
	wants      func(integers *Layout) bool
	borders    borders
	archetypes [][]column
	layouts    int
	seed       maphash.Seed
	reached    map[string]bool // the limits in Limits

	// The reading in progress.
	into    *Reading
	room    int
	visited map[uint64]struct{}
}

type column struct {
	storage.Column
	layout *Layout
}

// NewReader returns a reader. The game may be nil. wants says whether a list
// of integers is worth reading, since most are tile maps or bytes.
func NewReader(world donburi.World, game any, wants func(integers *Layout) bool) *Reader {
	r := &Reader{
		Unread: map[string]bool{}, Limits: map[string]string{}, reached: map[string]bool{}, visited: map[uint64]struct{}{},
		world: world, wants: wants, borders: bordersOf(reflect.TypeOf(game)), seed: maphash.MakeSeed(),
	}
	if game != nil {
		v := reflect.ValueOf(game)
		r.game = Value{Layout: r.rootLayout(Root{Title: "game"}, v.Type(), "g"), At: copyOf(v)}
	}
	return r
}

// rootLayout calls the root by its type's name, if that is the game's own.
func (r *Reader) rootLayout(root Root, t reflect.Type, code string) *Layout {
	if named := pointee(t); r.borders.access(named) == open {
		root.Title, root.Home = cmp.Or(TypeName(named), root.Title), named.PkgPath()
	}
	return r.newLayout(&Path{Root: &root, Type: t, Code: code}, nil)
}

func (r *Reader) columnsOf(archetype int) (columns []column) {
	readable := storage.ArchetypeAt(r.world, archetype).Readable()
	var company []string
	for _, c := range readable {
		if r.tellsApart(c) && !slices.Contains(company, ComponentName(c)) {
			company = append(company, ComponentName(c))
		}
	}
	for _, c := range readable {
		root := Root{Component: c, Archetype: archetype, Title: ComponentName(c), Company: company}
		l := r.rootLayout(root, c.Typ(), deref("c", c.Typ()))
		if !l.isEmpty() {
			columns = append(columns, column{storage.ColumnOf(r.world, archetype, c), l})
		}
	}
	return columns
}

// tellsApart reports whether a component's name says what an entity is: Rock does, and Vec2 or float64 does not.
func (r *Reader) tellsApart(c donburi.IComponentType) bool {
	t := pointee(c.Typ())
	isClosed := r.borders.access(t) == closed
	if c.Name() != c.Typ().Name() { // It was given a name.
		return !isClosed || t == reflect.TypeFor[donburi.Tag]()
	}
	return !isClosed && t.PkgPath() != "" && !slices.Contains(plainData, t)
}

// Read fills a reading. What is near a root comes first, so that a limit cuts off what is far.
func (r *Reader) Read(into *Reading) {
	clear(into.Values)
	*into = Reading{Values: into.Values[:0], numbers: into.numbers[:0]}
	clear(r.visited)
	r.into, r.room = into, maxNumbers
	for index := range storage.ArchetypeCount(r.world) {
		if index == len(r.archetypes) {
			r.archetypes = append(r.archetypes, r.columnsOf(index))
		}
		for _, c := range r.archetypes[index] {
			for row, e := range storage.ArchetypeAt(r.world, index).Entities() {
				r.take(Value{Layout: c.layout, At: c.At(row), Key: mix(uint64(e), uint64(c.layout.Component.Id())), Entity: uint64(e)})
			}
		}
	}
	r.spread(0)

	r.room = maxNumbers
	next := len(into.Values)
	r.take(r.game)
	r.spread(next)
}

// mix hashes two numbers into one.
func mix(a, b uint64) uint64 {
	a = (a ^ a>>29 + b + 1) * 0x9e3779b97f4a7c15
	return a ^ a>>32
}

// reach notes a limit. One that is on the whole reading is noted once, since all that comes later shares it.
func (r *Reader) reach(at *Path, limit string) {
	if !r.reached[limit] {
		r.Limits[at.String()] = limit
		r.reached[limit] = limit == tooMany || limit == tooBranched
	}
}

// take copies a value's numbers, and reports whether there was room.
func (r *Reader) take(v Value) bool {
	switch {
	case v.Layout == nil, v.At.IsNil():
		return false
	case v.depth > maxDepth:
		r.reach(v.Path, tooDeep)
		return false
	case len(v.Numbers) >= r.room:
		r.reach(v.Path, tooMany)
		return false
	}
	r.room -= len(v.Numbers) + 1
	first := len(r.into.numbers)
	for _, n := range v.Numbers {
		r.into.numbers = append(r.into.numbers, n.load(v.At.Add(n.Offset)))
	}
	v.Read = r.into.numbers[first:]
	r.into.Values = append(r.into.Values, v)
	return true
}

// spread follows the links of the values from one on, and of those that it adds.
func (r *Reader) spread(next int) {
	for ; next < len(r.into.Values); next++ {
		from := r.into.Values[next]
		for _, k := range from.links {
			r.follow(k, from.At.Add(k.offset), Value{Key: mix(from.Key, uint64(k.offset)), Entity: from.Entity, depth: from.depth + 1})
		}
	}
}

// follow takes what the link at an address leads to, as the value v.
func (r *Reader) follow(k *link, at storage.Pointer, v Value) {
	switch k.Type.Kind() {
	case reflect.Pointer:
		v.At = *storage.As[storage.Pointer](at)
		v.Key = uint64(v.At.Address()) // which holds however the pointers are sorted
		if r.firstVisit(v.At, 1, k.Type) {
			v.Layout = r.target(k, k.Type.Elem())
			r.take(v)
		}
	case reflect.Array:
		r.takeEach(k, at.Value(k.Type), at, v)
	case reflect.Slice, reflect.Map:
		all := at.Value(k.Type)
		if all.Len() > 0 && r.firstVisit(storage.Target(all), all.Len(), k.Type) {
			r.takeEach(k, all, storage.Target(all), v)
		}
	case reflect.Interface:
		held := at.Value(k.Type).Elem()
		if held.IsValid() && k.Type != worldType {
			v.Layout, v.At = r.target(k, held.Type()), copyOf(held)
			r.take(v)
		} else if held.IsValid() && held.Interface() != r.world {
			r.leave(k.Path, "another world")
		}
	}
}

// takeEach takes the elements of a list that starts at first, or copies of the values of a map.
func (r *Reader) takeEach(k *link, all reflect.Value, first storage.Pointer, v Value) {
	v.Layout = r.target(k, k.Type.Elem())
	if v.Layout != nil && all.Len() > maxElements {
		r.reach(k.Path, tooLong)
	}
	var entries *reflect.MapIter
	if all.Kind() == reflect.Map {
		entries = all.MapRange()
	}
	base, size := v.Key, k.Type.Elem().Size()
	for i := range min(all.Len(), maxElements) {
		if entries == nil {
			v.At, v.Key = first.Add(uintptr(i)*size), mix(base, uint64(i))
		} else if entries.Next() {
			v.At, v.Key = copyOf(entries.Value()), mix(base, maphash.Comparable(r.seed, entries.Key().Interface()))
		}
		if !r.take(v) {
			return
		}
	}
}

func copyOf(v reflect.Value) storage.Pointer {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return storage.Target(p)
}

// firstVisit keeps a hash, which is several times as quick as the three. A collision would only hide a value.
func (r *Reader) firstVisit(at storage.Pointer, length int, t reflect.Type) bool {
	before := len(r.visited)
	r.visited[mix(mix(uint64(at.Address()), uint64(length)), uint64(reflect.ValueOf(t).Pointer()))] = struct{}{}
	return !at.IsNil() && len(r.visited) > before
}
