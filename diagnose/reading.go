package diagnose

import (
	"cmp"
	"hash/maphash"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/plain"
)

// This file copies every number of the world and the game. It only ever loads from their memory.

// The limits of one reading, which the package's doc states.
const (
	maxNumbers  = 500_000 // of the world, and as many of the game; each value counts as one more
	maxElements = 20_000  // of one slice, array or map
	maxDepth    = 256     // links from a root
)

// An archetype is what the finder knows of the entities that have the same components.
type archetype struct {
	storage.Archetype
	rules   motion.Rules
	camera  bool
	about   string // the names of the game's components
	columns []column
}

type column struct {
	storage.Column
	layout *layout
}

// A run is values of one layout that lie side by side.
type run struct {
	*layout
	at storage.Pointer
	// key is the same in the next reading, and so is owner: the entity, or zero.
	key, owner          uint64
	count, first, depth int32 // first is its place in the reading's values
}

// A reading is the numbers at one moment.
type reading struct {
	runs   []run
	values []float64
	sorted []*run // by address, once it is asked for
}

// A reader makes readings.
type reader struct {
	set        *tracks.Set
	game       any
	gameLink   *link
	borders    borders
	archetypes []*archetype
	tracks     int // how many the archetypes were planned for
	seed       maphash.Seed
	report     *report

	// The reading in progress.
	*reading
	room    int
	visited map[uint64]struct{}
}

func newReader(set *tracks.Set, game any, report *report) *reader {
	r := &reader{set: set, game: game, borders: bordersOf(game), seed: maphash.MakeSeed(), report: report, visited: map[uint64]struct{}{}}
	if game != nil {
		r.gameLink = &link{trail: trail{root: r.newRoot(reflect.TypeOf(game))}, target: reflect.TypeFor[any]()}
	}
	return r
}

func (r *reader) newRoot(t reflect.Type) *root {
	for t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	root := &root{name: typeName(t), borders: r.borders, layouts: map[lead]*layout{}}
	if t.PkgPath() != "" && r.borders.access(t) == open {
		root.home, _, _ = strings.Cut(t.String(), ".")
	}
	return root
}

func componentName(c donburi.IComponentType) string {
	if c == transform.Transform {
		return "Transform"
	}
	name, _, _ := strings.Cut(c.Name(), "[")
	return cmp.Or(name, "unnamed")
}

func (r *reader) plan(index int) *archetype {
	a := &archetype{Archetype: storage.ArchetypeAt(r.set.World, index), rules: r.set.Rules(index)}
	var names []string
	for _, c := range a.Readable() {
		name := componentName(c)
		a.camera = a.camera || slices.Contains(split(name), "camera") || slices.Contains(split(name), "cam")
		if tag := c.Typ().Kind() == reflect.String; c != transform.Transform && c != components.EaseOver && name != "Tag" && (tag || r.borders.access(c.Typ()) != closed) {
			names = append(names, name)
		}
	}
	a.about = strings.Join(names[:min(len(names), 4)], ", ")
	for _, c := range a.Readable() {
		root := r.newRoot(c.Typ())
		root.component, root.archetype = c, a
		if root.home == "" {
			root.name = componentName(c)
		}
		root.observed = slices.ContainsFunc(r.set.Tracks, func(t *tracks.Track) bool { return t.Observe != nil && t.Component == c })
		root.silent = a.rules.Played != 0 || a.rules.OptedOut == motion.AllChannels ||
			root.observed && a.rules.Interpolate|a.rules.Extrapolate|a.rules.Hermite|a.rules.Spread != 0
		if l := newLayout(c.Typ(), trail{root: root, types: []string{componentName(c)}}); len(l.numbers)+len(l.links) > 0 {
			a.columns = append(a.columns, column{storage.ColumnOf(r.set.World, index, c), l})
		}
	}
	return a
}

// read fills a reading. What is near a root comes first, so that a limit cuts off what is far.
func (r *reader) read(into *reading) {
	clear(into.runs)
	clear(r.visited)
	into.runs, into.values, into.sorted = into.runs[:0], into.values[:0], into.sorted[:0]
	r.reading, r.room = into, maxNumbers
	if r.tracks != len(r.set.Tracks) {
		r.archetypes, r.tracks = nil, len(r.set.Tracks)
	}
	for index := len(r.archetypes); index < storage.ArchetypeCount(r.set.World); index++ {
		r.archetypes = append(r.archetypes, r.plan(index))
	}
	for _, a := range r.archetypes {
		for i := range a.columns {
			c := &a.columns[i]
			for row, e := range a.Entities() {
				r.take(run{layout: c.layout, at: c.At(row), key: mix(uint64(e), uint64(c.layout.component.Id())), owner: uint64(e), count: 1})
			}
		}
	}
	r.spread(0)
	r.room = maxNumbers
	if r.game != nil {
		next := len(r.runs)
		r.follow(r.gameLink, storage.PointerTo(&r.game), run{count: 1})
		r.spread(next)
	}
}

func mix(a, b uint64) uint64 {
	a = (a ^ a>>29 + b + 1) * 0x9e3779b97f4a7c15
	return a ^ a>>32
}

// take copies a run's numbers, as far as there is room.
func (r *reader) take(n run) {
	if n.layout == nil || n.at.IsNil() {
		return
	}
	if n.depth > maxDepth {
		r.report.limit(&n.trail, tooDeep)
		return
	}
	cost := len(n.numbers) + 1
	if int(n.count)*cost > r.room {
		r.report.limit(&n.trail, tooMany)
		n.count = int32(r.room / cost)
		if n.count == 0 {
			return
		}
	}
	r.room -= int(n.count) * cost
	n.first = int32(len(r.values))
	values := r.values
	for i := range uintptr(n.count) {
		for _, number := range n.numbers {
			values = append(values, load(n.at.Add(i*n.size+number.offset), number.kind))
		}
	}
	r.values, r.runs = values, append(r.runs, n)
}

// spread follows the links of the runs from one on, and of those that it adds.
func (r *reader) spread(next int) {
	for ; next < len(r.runs); next++ {
		if len(r.runs[next].links) == 0 {
			continue
		}
		from := r.runs[next]
		for i := range uintptr(from.count) {
			for _, k := range from.links {
				offset := i*from.size + k.offset
				r.follow(k, from.at.Add(offset), run{key: mix(from.key, uint64(offset)), owner: from.owner, count: 1, depth: from.depth + 1})
			}
		}
	}
}

// follow takes what the link at an address leads to, as the run n.
func (r *reader) follow(k *link, at storage.Pointer, n run) {
	switch k.target.Kind() {
	case reflect.Pointer:
		n.at = *storage.As[storage.Pointer](at)
		if n.at.IsNil() {
			return
		}
		n.layout = k.to(k.target.Elem())
		if n.layout != nil && r.firstVisit(n.at, 1, n.typ) {
			n.key = uint64(n.at.Address()) // which holds however the pointers are sorted
			r.take(n)
		}
	case reflect.Array:
		n.layout, n.at, n.count = k.to(k.target.Elem()), at, r.capped(k, k.target.Elem(), k.target.Len())
		r.take(n)
	case reflect.Slice:
		v := at.Value(k.target)
		n.layout, n.at = k.to(k.target.Elem()), storage.Target(v)
		if n.layout != nil && v.Len() > 0 && r.firstVisit(n.at, v.Len(), k.target) {
			n.count = r.capped(k, n.typ, v.Len())
			r.take(n)
		}
	case reflect.Map:
		r.followMap(k, at.Value(k.target), n)
	case reflect.Interface:
		if v := at.Value(k.target).Elem(); v.IsValid() {
			n.layout = k.to(v.Type())
			if n.layout != nil {
				n.at = copyOf(v)
				r.take(n)
			}
		}
	}
}

func (r *reader) followMap(k *link, v reflect.Value, n run) {
	n.layout = k.to(k.target.Elem())
	if n.layout == nil || v.Len() == 0 || !r.firstVisit(storage.Target(v), 0, k.target) {
		return
	}
	count, base := int(r.capped(k, n.typ, v.Len())), n.key
	count = min(count, r.room+1)
	key, copies := reflect.New(k.target.Key()).Elem(), reflect.MakeSlice(reflect.SliceOf(n.typ), count, count)
	for i, entries := 0, v.MapRange(); i < count && entries.Next(); i++ {
		key.SetIterKey(entries)
		copies.Index(i).SetIterValue(entries)
		n.at, n.key = storage.Target(copies).Add(uintptr(i)*n.size), mix(base, maphash.Comparable(r.seed, key.Interface()))
		r.take(n)
	}
}

func copyOf(v reflect.Value) storage.Pointer {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return storage.Target(p)
}

func (r *reader) capped(k *link, element reflect.Type, length int) int32 {
	if length > maxElements && k.to(element) != nil {
		r.report.limit(&k.trail, tooLong)
	}
	return int32(min(length, maxElements))
}

// firstVisit keeps a hash, which is several times as quick as the three. A collision would only hide a value.
func (r *reader) firstVisit(at storage.Pointer, length int, t reflect.Type) bool {
	before := len(r.visited)
	r.visited[mix(mix(uint64(at.Address()), uint64(length)), uint64(reflect.ValueOf(t).Pointer()))] = struct{}{}
	return len(r.visited) > before
}

func load(at storage.Pointer, kind reflect.Kind) float64 {
	if kind == reflect.Float64 {
		return *storage.As[float64](at)
	}
	return loadOther(at, kind)
}

func loadOther(at storage.Pointer, kind reflect.Kind) float64 {
	switch kind {
	case reflect.Float32:
		return float64(*storage.As[float32](at))
	case reflect.Int:
		return float64(*storage.As[int](at))
	case reflect.Int8:
		return float64(*storage.As[int8](at))
	case reflect.Int16:
		return float64(*storage.As[int16](at))
	case reflect.Int32:
		return float64(*storage.As[int32](at))
	case reflect.Int64:
		return float64(*storage.As[int64](at))
	case reflect.Uint8:
		return float64(*storage.As[uint8](at))
	case reflect.Uint16:
		return float64(*storage.As[uint16](at))
	case reflect.Uint32:
		return float64(*storage.As[uint32](at))
	case reflect.Uint64:
		return float64(*storage.As[uint64](at))
	default: // uint and uintptr
		return float64(*storage.As[uint](at))
	}
}

// find returns the quantity that has a number at an address, or nil; which of its axes
// that is; and whether the value that holds it has a plain.Tag that is in use.
func (r *reading) find(at storage.Pointer) (_ *quantity, axis int, tagged bool) {
	if len(r.sorted) == 0 {
		for i := range r.runs {
			r.sorted = append(r.sorted, &r.runs[i])
		}
		slices.SortFunc(r.sorted, func(a, b *run) int {
			return cmp.Or(cmp.Compare(a.at.Address(), b.at.Address()), cmp.Compare(b.first, a.first))
		})
	}
	end, _ := slices.BinarySearchFunc(r.sorted, at.Address()+1, func(n *run, address uintptr) int { return cmp.Compare(n.at.Address(), address) })
	const nested = 64 // how many runs may lie inside the one that is sought
	for _, n := range slices.Backward(r.sorted[max(end-nested, 0):end]) {
		offset := at.Address() - n.at.Address()
		for i := 0; i < len(n.quantities) && offset < n.size*uintptr(n.count); i++ {
			q := n.quantities[i]
			if axis := slices.IndexFunc(q.axes, func(k int) bool { return n.numbers[k].offset == offset%n.size }); axis >= 0 {
				return q, axis, slices.ContainsFunc(n.tags, func(tag uintptr) bool {
					return *storage.As[plain.Tag](n.at.Add(offset - offset%n.size + tag)) != plain.Tag{}
				})
			}
		}
	}
	return nil, 0, false
}
