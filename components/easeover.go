package components

import "github.com/yohamta/donburi"

// EaseOver is how many steps each of an entity's moves is drawn over. It is for
// things that move only now and then: on a grid, or simulated at a lower rate. Set
// it to the number of steps from one move to the next. Less than 2 means one step.
//
// A move that comes early starts from where the entity is drawn. The picture is up
// to that many steps late, and with 2 or more is neither extrapolated nor curved.
// A channel that has no endpoints from a marker, an option or a state component is
// interpolated.
var EaseOver = donburi.NewComponentType[int]().SetName("EaseOver")
