package diagnose_test

import (
	"log"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

// publishes returns a test of a game that leaves an event in the queue in each step.
func publishes[T any](event T) func(*testing.T) {
	return func(t *testing.T) {
		r, bus, arrived := newRig(t, easeAll), events.NewEventType[T](), 0
		bus.Subscribe(r.world, func(donburi.World, T) { arrived++ })
		r.update(func() { bus.ProcessEvents(r.world); bus.Publish(r.world, event) })
		v, _ := own[vec](r)
		r.update(func() { v.X += 2 })

		assert.Equal(t, []string{"vec"}, fields(r.play(at144, 60)))
		assert.Equal(t, 59, arrived)
	}
}

func TestEventsAreNotRead(t *testing.T) {
	type damage struct {
		Amount int
		Target *ball
	}
	t.Run("a number and a pointer", publishes(damage{3, new(ball)}))
	t.Run("a pointer", publishes(&damage{}))
	t.Run("no size", publishes(struct{}{}))
	t.Run("an interface inside", publishes(struct{ cause any }{1.5}))
	t.Run("a map", publishes(map[int]vec{1: {}}))
	t.Run("a slice", publishes([]*ball{{}}))
	t.Run("larger than the bus", publishes([64]*ball{}))
	t.Run("a component's type", publishes(vec{}))
}

type (
	places = map[int]vec

	// beside is a map with a field of type L next to it.
	beside[L any] struct {
		Guard  L
		Places places
	}
	client struct {
		mu     sync.Mutex
		Places places
	}

	namedLock   sync.RWMutex
	wrappedLock struct{ Mu sync.Mutex }
	deepLock    struct{ Inner *wrappedLock }
	countedLock struct {
		Mu    sync.Mutex
		Waits int
	}
	spinLock struct{ held atomic.Bool }
)

func (s *spinLock) Lock() {
	for s.held.Swap(true) {
	}
}
func (s *spinLock) Unlock() { s.held.Store(false) }

// mapIsRead returns a test of whether the finder sees motion in the field Places of a T, in each
// place where a game may keep one.
func mapIsRead[T any](want bool) func(*testing.T) {
	homes := map[string]func(r *rig) *T{
		"the game":    hold[T],
		"a field":     func(r *rig) *T { return &hold[game[T]](r).it },
		"a component": func(r *rig) *T { v, _ := own[T](r); return v },
		"a component that is a pointer": func(r *rig) *T {
			v, _ := own[*T](r)
			*v = new(T)
			return *v
		},
	}
	return func(t *testing.T) {
		for name, home := range homes {
			r, m := newRig(t, easeAll), places{}
			plant(reflect.ValueOf(home(r)).Elem(), m)
			r.update(func() { m[0] = vec{X: m[0].X + 2} })
			assert.Equal(t, want, len(r.play(at144, 40)) > 0, name)
		}
	}
}

// plant sets a struct's field Places, and makes the pointer that leads to it.
func plant(v reflect.Value, m places) {
	field, _ := v.Type().FieldByName("Places")
	for _, i := range field.Index {
		if v.Kind() == reflect.Pointer {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	v.Set(reflect.ValueOf(m))
}

func TestAMapIsNotReadWhateverItsLock(t *testing.T) {
	type Client client
	type Session struct{ Client }
	type Store struct{ Places places }
	t.Run("Mutex", mapIsRead[client](false))
	t.Run("*RWMutex", mapIsRead[beside[*sync.RWMutex]](false))
	t.Run("Locker", mapIsRead[beside[sync.Locker]](false))
	t.Run("Cond", mapIsRead[beside[*sync.Cond]](false))
	t.Run("a named type", mapIsRead[beside[namedLock]](false))
	t.Run("a wrapper", mapIsRead[beside[wrappedLock]](false))
	t.Run("a wrapper of a wrapper", mapIsRead[beside[*deepLock]](false))
	t.Run("a wrapper with more in it", mapIsRead[beside[*countedLock]](false))
	t.Run("an array of locks", mapIsRead[beside[[8]sync.Mutex]](false))
	t.Run("a spin lock", mapIsRead[beside[spinLock]](false))
	t.Run("in an embedded struct", mapIsRead[struct{ Client }](false))
	t.Run("two levels down through a pointer", mapIsRead[struct{ *Session }](false))
	t.Run("the map is outside what has the lock", mapIsRead[struct {
		*client
		Places places
	}](false))
	t.Run("the map is further in than the lock", mapIsRead[struct {
		sync.Locker
		*Store
	}](false))
}

func TestAMapIsReadBesideWhatIsNotItsLock(t *testing.T) {
	type ring struct{ Next *ring }
	type inbox struct {
		Mu    sync.Mutex
		Queue []string
	}
	t.Run("WaitGroup", mapIsRead[beside[sync.WaitGroup]](true))
	t.Run("Once", mapIsRead[beside[sync.Once]](true))
	t.Run("an atomic number", mapIsRead[beside[atomic.Int64]](true))
	t.Run("a logger", mapIsRead[beside[*log.Logger]](true))
	t.Run("a client with a map of its own", mapIsRead[beside[*client]](true))
	t.Run("a client with a queue of its own", mapIsRead[beside[*inbox]](true))
	t.Run("a type that contains itself", mapIsRead[beside[ring]](true))
}

func TestAGameWithALockIsStillReadButForItsMaps(t *testing.T) {
	r := newRig(t, easeAll)
	g := hold[struct {
		sync.Mutex
		ships []*vec
	}](r)
	g.ships = []*vec{{}}
	r.update(func() { g.ships[0].X += 2 })

	assert.Equal(t, []string{"game.ships[i]"}, fields(r.play(at144, 40)))
}

func TestOneTypeMayBeGuardedInOnePlaceAndNotInAnother(t *testing.T) {
	type room struct{ store *game[places] }
	type remote struct {
		Guard countedLock
		room  room
		Own   places
	}
	r := newRig(t, easeAll)
	g := hold[struct {
		local  room
		remote remote
	}](r)
	g.local.store, g.remote.room.store = &game[places]{}, &game[places]{places{}}
	r.update(func() { g.remote.room.store.it[0] = vec{X: 2 * float64(r.steps)} })

	assert.Empty(t, r.play(at144, 40))
}

// Reading the map would be a fatal error.
func TestAnEmbeddedClientMayWriteItsMapAtAnyTime(t *testing.T) {
	r := newRig(t, easeAll)
	g := hold[struct {
		*client
		ships []vec
	}](r)
	g.client, g.ships = &client{Places: places{}}, []vec{{}}
	r.update(func() { g.ships[0].X += 2 })
	var writer sync.WaitGroup
	var done atomic.Bool
	writer.Go(func() {
		for i := 0; !done.Load(); i++ {
			g.mu.Lock()
			g.Places[i%999] = vec{X: float64(i)}
			g.mu.Unlock()
		}
	})
	defer writer.Wait()
	defer done.Store(true)

	assert.Equal(t, []string{"game.ships[i]"}, fields(r.play(at144, 500)))
}
