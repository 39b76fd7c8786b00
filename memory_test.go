package inbetween_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestNothingIsAllocatedInSteadyState(t *testing.T) {
	for _, l := range loads {
		c := pluginCrowd(l, 1000)
		c.cycle()
		var donburisOwn float64
		if l.turnover {
			donburisOwn = testing.AllocsPerRun(10, func() {
				for range cycleSteps {
					c.play()
				}
			})
		}
		assert.Equal(t, donburisOwn, testing.AllocsPerRun(10, func() { c.cycle() }), l.name)
	}
}

func TestAMovingTransformTakesAtMost320Bytes(t *testing.T) {
	const n = 20_000
	for _, batch := range []int{n, 500} { // all at once, and growing as the game goes on
		c := pluginCrowd(load{}, 0)
		for c.world.Len() < n {
			for range batch {
				c.entities, c.moves, c.places = append(c.entities, 0), append(c.moves, nil), append(c.places, nil)
				c.spawn(len(c.entities) - 1)
			}
			c.cycle()
		}
		require.Equal(t, n, c.easer.(*inbetween.Plugin).Stats().Eased)
		before := liveBytes()
		c.easer = nil
		each := (before - liveBytes()) / n
		t.Logf("%.0f bytes per entity, created in batches of %d", each, batch)
		assert.Less(t, each, 320.0)
		assert.Greater(t, each, 40.0, "which its start alone takes, or the plugin was not what was measured")
		runtime.KeepAlive(c)
	}
}

func TestAnEntityThatIsNotOptedInTakesNoMemory(t *testing.T) {
	c := pluginCrowd(load{}, 0)
	c.world.CreateMany(100_000, transform.Transform)
	c.world.Create(c.layout...)
	before := liveBytes()
	c.cycle()
	assert.Less(t, liveBytes()-before, 50_000.0)
	runtime.KeepAlive(c)
}

func TestMemoryDoesNotGrowUnderEndlessSpawning(t *testing.T) {
	for _, markers := range []with{nil, hermite} {
		c := pluginCrowd(load{markers: markers}, 500)
		churn := func() float64 {
			for range 100 {
				for range 250 {
					c.replaceOne()
				}
				c.cycle()
			}
			return liveBytes()
		}
		before := churn()
		assert.Less(t, churn()-before, 25_000.0, "a byte for each entity that came and went")
		runtime.KeepAlive(c)
	}
}

func TestReconcileAllocatesNothingWhenNothingDiffers(t *testing.T) {
	c := pluginCrowd(load{}, 1000)
	c.cycle()
	assert.Zero(t, testing.AllocsPerRun(10, func() { c.easer.(*inbetween.Plugin).Reconcile(func() {}) }))
}

func TestAComponentMayPointAtSomethingHuge(t *testing.T) {
	type levelData struct {
		Tiles *[1 << 30]byte
		Zoom  float64
	}
	p := must(inbetween.New(donburi.NewWorld(), inbetween.Options{}))
	before := liveBytes()
	must(inbetween.TrackValue(p, donburi.NewComponentType[levelData](), func(d *levelData) *float64 {
		assert.Nil(t, d.Tiles)
		return &d.Zoom
	}))
	assert.Less(t, liveBytes()-before, 1e6)
}
