package storage

import (
	"reflect"
	"unsafe"
)

// sampleDepth is how many pointers deep a sample is filled in. Types that point
// at themselves need a limit.
const sampleDepth = 3

// Sample returns a new zero value of type t whose pointers lead to zero values
// too, so that an accessor can be tried before any entity has the component.
func Sample(t reflect.Type) Pointer {
	v := reflect.New(t)
	fill(v.Elem(), sampleDepth)
	return Pointer{v.UnsafePointer()}
}

func fill(v reflect.Value, depth int) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), depth)
		}
	case v.Kind() == reflect.Pointer && depth > 0:
		target := reflect.New(v.Type().Elem())
		fill(target.Elem(), depth-1)
		// NewAt, because reflect refuses to set an unexported field.
		reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem().Set(target)
	}
}
