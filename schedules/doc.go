// Package schedules names the parts of a frame and runs systems in them.
//
//	PreFixed             once a frame
//	  FixedFirst         Reset: true values back; UpdateStart: record starts
//	  FixedPreUpdate     \
//	  FixedUpdate         > the game: zero, one or many times a frame
//	  FixedPostUpdate    /
//	  FixedLast          UpdateEnd: record or predict ends
//	PostFixed            Ease: notice outside writes, write eased values
//	PerFrame             once a frame, on eased values
//
// A [System] is added at a [Place]: a [Label], a [Set] to join, or [Before] or
// [After] a set. Systems at one place run in the order they were added.
//
// Games drive all this through the plugin in the root package. [Loop], [NewLoop]
// and [Progress] are for the plugin's use only.
package schedules
