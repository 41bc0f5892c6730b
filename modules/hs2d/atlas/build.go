package atlas

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// builder makes the atlas of a timeline, and one for each layer that was split.
type builder struct {
	Options
	*timeline
	pivot      []sliceKey
	events     map[int][]celEvent                 // by frame of the timeline
	frames     map[string]map[*shot]*sprite.Frame // by layer
	ninePixels float64
}

type celEvent struct{ layer, name string }

func (o Options) build(a *Atlas, t *timeline, file *jsonFile) (_ *Atlas, err error) {
	b := &builder{Options: o, timeline: t, events: map[int][]celEvent{}, frames: map[string]map[*shot]*sprite.Frame{}}
	if a.slices, b.pivot, err = readSlices(file.Meta.Slices); err != nil {
		return nil, err
	}
	b.readCels(file.Meta.Layers)
	t.reels = append(t.reels, reel{shots: t.shots})
	cels := len(a.slices)
	for _, r := range t.reels {
		for _, s := range r.shots {
			if cels += 1 + len(b.events[s.frame]); cels > maxCels/(1+len(t.layers)) {
				return nil, errTooLong
			}
		}
	}

	layers := append(slices.Sorted(maps.Keys(t.layers)), "") // the last is all of them
	g, pictures := gallery{known: map[string]*picture{}}, make([][]*picture, len(layers))
	for i, layer := range layers {
		for _, s := range t.shots {
			pictures[i] = append(pictures[i], g.add(s.partsOn(layer)))
		}
	}
	if err := g.hang(); err != nil {
		return nil, err
	}
	a.layers, a.places = map[string]*Atlas{}, map[*sprite.Frame]place{}
	for i, layer := range layers {
		view := a
		if layer != "" {
			view = new(*a)
			a.layers[layer] = view
		}
		if err := b.fill(view, layer, pictures[i]); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (s *shot) partsOn(layer string) []*record {
	if layer == "" {
		return s.parts
	}
	return slices.DeleteFunc(slices.Clone(s.parts), func(r *record) bool { return r.layer != layer })
}

// readCels takes the events from the cels, and puts the parts of each shot in their order.
func (b *builder) readCels(layers []jsonLayer) {
	type cel struct {
		layer string
		frame int
	}
	raised, height, listed := map[cel]int{}, map[string]int{}, map[string]int{}
	for i, layer := range layers {
		height[layer.Name] = i
		listed[layer.Name]++
		for _, c := range layer.Cels {
			raised[cel{layer.Name, int(c.Frame)}] = int(c.ZIndex)
			if name := strings.TrimSpace(c.Data); name != "" {
				b.events[int(c.Frame)] = append(b.events[int(c.Frame)], celEvent{layer.Name, name})
			}
		}
	}
	for _, s := range b.shots {
		if slices.ContainsFunc(s.parts, func(r *record) bool { return listed[r.layer] != 1 }) {
			continue // the names do not tell, but Aseprite writes the frames from the bottom up
		}
		slices.SortStableFunc(s.parts, func(p, q *record) int {
			zp, zq := raised[cel{p.layer, s.frame}], raised[cel{q.layer, s.frame}]
			return cmp.Or(height[p.layer]+zp-height[q.layer]-zq, zp-zq)
		})
	}
}

// fill gives a the frames and animations of one layer, which has a picture for each shot.
func (b *builder) fill(a *Atlas, layer string, pictures []*picture) error {
	a.frames, a.nines = map[string]*sprite.Frame{}, map[string]nineSlice{}
	frames := make(map[*shot]*sprite.Frame, len(b.shots))
	b.frames[layer] = frames
	for i, s := range b.shots {
		f, pivot := pictures[i].cut(image.Rectangle{Max: s.like.size}), b.pivotOf(s)
		f.Pivot = f.Pivot.Add(pivot)
		frames[s], a.all, a.places[f] = f, append(a.all, f), place{s.frame, pivot}
		for _, r := range s.partsOn(layer) {
			if err := b.name(a, b.frames[r.layer][s], r.center, r.name, withoutExtension(r.name)); err != nil {
				return err
			}
		}
	}
	if err := b.cutSlices(a, pictures); err != nil {
		return err
	}
	return b.animate(a, layer)
}

func (b *builder) pivotOf(s *shot) geom.Vec {
	if b.Pivot != nil {
		return b.Pivot.Sub(vec(s.like.crop))
	}
	if s.like.pivot != nil {
		return *s.like.pivot
	}
	if key := keyAt(b.pivot, s.frame); key != nil {
		return key.pivot
	}
	return vec(s.like.size).Scale(0.5)
}

// name gives f the names that are not yet taken, as a nine-slice too if it has a center.
func (b *builder) name(a *Atlas, f *sprite.Frame, center image.Rectangle, names ...string) (err error) {
	nine := nineSlice{center: center}
	if !center.Empty() {
		if b.ninePixels += float64(f.Size().X * f.Size().Y); b.ninePixels > asset.MaxPixels {
			return fmt.Errorf("the nine-slices have more than the limit of %d pixels in all", asset.MaxPixels)
		}
		if nine.picture, err = alone(f); err != nil {
			return fmt.Errorf("nine-slice %q: %w", names[0], err)
		}
	}
	for _, name := range names {
		a.frames[name] = cmp.Or(a.frames[name], f)
		if _, taken := a.nines[name]; !taken && nine.picture != nil {
			a.nines[name] = nine
		}
	}
	return nil
}

// cutSlices makes a frame of each slice, as it is where it first appears.
func (b *builder) cutSlices(a *Atlas, pictures []*picture) error {
	byFrame := map[int]*picture{}
	for i, s := range slices.Backward(b.shots) {
		byFrame[s.frame] = pictures[i]
	}
	for _, name := range slices.Sorted(maps.Keys(a.slices)) {
		first := slices.IndexFunc(a.slices[name], func(k sliceKey) bool { return !k.bounds.Empty() })
		if first < 0 {
			continue
		}
		key := a.slices[name][first]
		f := cmp.Or(byFrame[key.frame], pictures[0]).cut(key.bounds)
		f.Pivot = f.Pivot.Add(key.pivot)
		if err := b.name(a, f, key.center, name); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) animate(a *Atlas, layer string) (err error) {
	clips := map[string]*sprite.Clip{}
	for _, r := range b.reels {
		if clips[r.Name], err = b.clip(r, cmp.Or(layer, r.layer)); err != nil {
			return fmt.Errorf("tag %q: %w", r.Name, err)
		}
	}
	if err := b.apply(clips); err != nil {
		return err
	}
	a.animations = map[string]*sprite.Animation{}
	for _, r := range b.reels {
		if a.animations[r.Name], err = clips[r.Name].Animation(); err != nil {
			return fmt.Errorf("tag %q: %w", r.Name, err)
		}
		a.frames[r.Name] = cmp.Or(a.frames[r.Name], clips[r.Name].Cels[0].Frame)
	}
	return nil
}

func (b *builder) clip(r reel, layer string) (*sprite.Clip, error) {
	clip := &sprite.Clip{Repeat: int(r.Repeat), Cels: make([]sprite.Cel, len(r.shots))}
	for i, s := range r.shots {
		clip.Cels[i] = sprite.Cel{Frame: b.frames[layer][s], Duration: cmp.Or(s.duration, b.FrameTime)}
		for _, e := range b.events[s.frame] {
			if layer == "" || e.layer == layer || !b.layers[e.layer] {
				clip.Cels[i].Events = append(clip.Cels[i].Events, e.name)
			}
		}
	}
	switch r.Direction {
	case "", "forward", "reverse":
	case "pingpong", "pingpong_reverse":
		clip.Mode = sprite.PingPong
	default:
		return nil, fmt.Errorf("the direction is %q; it must be forward, reverse, pingpong or pingpong_reverse", r.Direction)
	}
	if strings.HasSuffix(r.Direction, "reverse") {
		slices.Reverse(clip.Cels)
	}
	return clip, nil
}

// apply changes the clips as the options ask.
func (o Options) apply(clips map[string]*sprite.Clip) error {
	for _, name := range o.Once {
		clip := clips[name]
		if clip == nil {
			return fmt.Errorf("Options.Once: %w", unknown("animation", clips, name))
		}
		if clip.Repeat = 1; clip.Mode == sprite.PingPong {
			clip.Repeat = 2
		}
	}
	for _, e := range o.Events {
		clip := clips[e.Animation]
		if clip == nil {
			return fmt.Errorf("Options.Events: %w", unknown("animation", clips, e.Animation))
		}
		if e.Index < 0 || e.Index >= len(clip.Cels) {
			return fmt.Errorf("Options.Events: %q is at frame %d of %q, which has 0 to %d", e.Name, e.Index, e.Animation, len(clip.Cels)-1)
		}
		clip.Cels[e.Index].Events = append(clip.Cels[e.Index].Events, e.Name)
	}
	return nil
}
