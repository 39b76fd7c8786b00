package memory_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/internal/storage"
)

type (
	point struct{ X, Y float64 }
	tree  struct {
		left, right *tree
		n           int
	}
)

func newReader(game any) *memory.Reader {
	return memory.NewReader(donburi.NewWorld(), game, func(*memory.Layout) bool { return false })
}

func read(r *memory.Reader) *memory.Reading {
	reading := new(memory.Reading)
	r.Read(reading)
	return reading
}

// numbers returns what was read, by the code that leads to it.
func numbers(reading *memory.Reading) map[string][]float64 {
	all := map[string][]float64{}
	for _, v := range reading.Values {
		for _, n := range v.Numbers {
			all[n.Code] = append(all[n.Code], v.Read[n.Place])
		}
	}
	return all
}

func TestEveryNumberIsReadByItsPath(t *testing.T) {
	zoom := float32(1.5)
	g := &struct {
		small int8
		pair  [2]uint16
		zoom  *float32
		rows  [][]float64
		rooms map[string]map[int]float64
		scene any
		tiles []int
	}{-3, [2]uint16{4, 5}, &zoom, [][]float64{{6}, {7, 8}}, map[string]map[int]float64{"a": {1: 9}}, &point{10, 11}, []int{12}}
	r := newReader(g)

	assert.Equal(t, map[string][]float64{
		"g.small": {-3}, "g.pair[0]": {4}, "g.pair[1]": {5}, "(*g.zoom)": {1.5}, "g.rows[i][j]": {6, 7, 8},
		"g.rooms[key][key1]": {9}, "g.scene.(*memory_test.point).X": {10}, "g.scene.(*memory_test.point).Y": {11},
	}, numbers(read(r)))
	assert.Equal(t, map[string]bool{"game.tiles (a list of integers)": true}, r.Unread)
}

func TestATreeIsReadInFullByFewPaths(t *testing.T) {
	var grow func(depth int) *tree
	grow = func(depth int) *tree {
		if depth == 0 {
			return nil
		}
		return &tree{grow(depth - 1), grow(depth - 1), 1}
	}
	all := numbers(read(newReader(grow(10))))

	assert.Equal(t, []string{"g.left.n", "g.n", "g.right.n"}, slices.Sorted(maps.Keys(all)))
	assert.Len(t, slices.Concat(slices.Collect(maps.Values(all))...), 1023)
}

func TestChangesFollowPointersThatAreSorted(t *testing.T) {
	points := []*point{{X: 1}, {X: 2}, {X: 3}}
	r := newReader(&points)
	before := read(r)
	points[0].Y = 5
	slices.Reverse(points)

	var changes [][]float64
	for was, now := range memory.Changes(before, read(r)) {
		changes = append(changes, was.Read, now.Read)
	}
	assert.Equal(t, [][]float64{{1, 0}, {1, 5}}, changes)
}

func TestFindTakesTheShortestWay(t *testing.T) {
	g := &struct {
		alias *float64
		hero  point
	}{}
	g.alias = &g.hero.Y
	reading := read(newReader(g))

	found := reading.Find(storage.PointerTo(g.alias))
	require.NotNil(t, found)
	assert.True(t, found.IsGame())
	assert.Nil(t, reading.Find(storage.PointerTo(new(float64))))
}

func TestOnlyWhatLiesInAMapOrAnInterfaceIsCopied(t *testing.T) {
	reading := read(newReader(&struct {
		value, pointer, slice any
		entries               map[int][5]point
	}{point{}, &point{}, []point{{}}, map[int][5]point{1: {}}}))

	copied := map[string]bool{}
	for _, v := range reading.Values {
		if len(v.Numbers) > 0 {
			copied[v.Steps()[2].Name] = v.Copied
		}
	}
	assert.Equal(t, map[string]bool{"value": true, "pointer": false, "slice": false, "entries": true}, copied)
}

func TestPathsHaveALimit(t *testing.T) {
	type fork[T any] struct{ A, B, C, D *T }
	type four[T any] = fork[fork[fork[fork[T]]]]
	root := new(four[four[point]])
	fill(reflect.ValueOf(root).Elem())
	r := newReader(root)
	read(r)

	assert.Equal(t, []string{"the limit is 50000 different paths"}, slices.Collect(maps.Values(r.Limits)))
}

// fill makes all that a struct's pointers lead to.
func fill(v reflect.Value) {
	for i := range v.NumField() {
		if field := v.Field(i); field.Kind() == reflect.Pointer {
			field.Set(reflect.New(field.Type().Elem()))
			fill(field.Elem())
		}
	}
}
