// This program takes a sample of a component that holds a pointer to an opaque C type.
package main

// struct handle;
import "C"

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

type body struct {
	handle *C.struct_handle
	x      *float64
}

func main() {
	sample := storage.As[body](storage.Sample(donburi.NewComponentType[body]()))
	fmt.Println(sample.handle == nil, sample.x != nil)
}
