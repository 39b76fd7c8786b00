package storage

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// A sample is filled in this many pointers deep, since a type may point at
// itself, and only with values up to this many bytes.
const sampleDepth, sampleSize = 3, 1 << 16

// Sample returns a new component, as Create would make it, whose nil pointers
// lead to zero values. An accessor can be tried on it before any entity exists.
func Sample(c donburi.IComponentType) Pointer {
	p := c.New()
	fill(reflect.NewAt(c.Typ(), p).Elem(), sampleDepth)
	return Pointer{p}
}

func fill(v reflect.Value, depth int) {
	defer func() { _ = recover() }() // reflect cannot make an opaque C type, so that pointer stays nil
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), depth)
		}
	case v.Kind() == reflect.Pointer && v.IsNil() && depth > 0 && v.Type().Elem().Size() <= sampleSize:
		target := reflect.New(v.Type().Elem())
		fill(target.Elem(), depth-1)
		// NewAt, because reflect refuses to set an unexported field.
		reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem().Set(target)
	}
}
