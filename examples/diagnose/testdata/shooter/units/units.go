// Package units has the types that the other packages of the game share.
package units

type Pixels float32

type Point struct{ X, Y Pixels }
