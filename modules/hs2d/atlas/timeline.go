package atlas

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

// shot is one moment of an animation.
type shot struct {
	parts    []*record // one for each layer, and none for a frame that was left out as empty
	like     *record   // gives the size
	frame    int       // in Aseprite's timeline
	duration time.Duration
}

// reel is the shots of one animation.
type reel struct {
	jsonTag
	shots []*shot
	layer string // the only one that it shows, if any
}

// timeline is a sheet's records put back in order.
type timeline struct {
	shots  []*shot
	reels  []reel
	layers map[string]bool // those that were split
}

// run is records that differ only in their layer and number.
type run struct {
	name    string
	records []*record
}

var errTooLong = fmt.Errorf("the animations have more than the limit of %d frames in all", maxCels)

// arrange works out which records make each animation. A tag counts frames of Aseprite's
// timeline, which are not the entries of the file if layers or tags were split, empty
// frames were left out, or several files were exported together.
func arrange(records []*record, file *jsonFile, lists map[string][]string) (*timeline, error) {
	tags, t := file.Meta.FrameTags, &timeline{layers: map[string]bool{}}
	tagIndex, layerIndex, cels := map[string]int{}, map[string]int{}, 0
	for i, tag := range slices.Backward(tags) {
		if cels += max(int(tag.To-tag.From), 0); tag.From < 0 || tag.To >= MaxFrames {
			return nil, fmt.Errorf("tag %q runs from frame %d to %d; frames go from 0 to %d", tag.Name, tag.From, tag.To, MaxFrames-1)
		} else if cels > maxCels {
			return nil, errTooLong
		}
		tagIndex[tag.Name] = i
	}
	for i, layer := range file.Meta.Layers {
		layerIndex[layer.Name] = i
	}
	timed := len(tags) > 0 || records[0].duration > 0
	readLabels(records, timed, tags, tagIndex, layerIndex)
	for _, r := range records {
		if r.layer != "" {
			t.layers[r.layer] = true
		}
	}

	var err error
	switch {
	case len(tags) == 0:
		err = t.addUntagged(records, timed)
	case splitByTag(records, tags, tagIndex):
		err = t.addSplitTags(records, tags, tagIndex)
	default:
		err = t.addTagged(records, tags, regexp.MustCompile(renumbersTags).Match(file.Meta.Version))
	}
	if err != nil {
		return nil, err
	}
	return t, t.addLists(lists)
}

// runsBy groups records, in the order in which the groups first appear.
func runsBy(records []*record, name func(*record) string) []run {
	var runs []run
	index := map[string]int{}
	for _, r := range records {
		key := name(r)
		if _, ok := index[key]; !ok {
			index[key], runs = len(runs), append(runs, run{name: key})
		}
		runs[index[key]].records = append(runs[index[key]].records, r)
	}
	return runs
}

// numbered returns the lowest and highest numbers of records, and whether they can be relied on.
func numbered(records []*record) (low, high int, ok bool) {
	low, ok = MaxFrames, true
	seen := map[int]bool{}
	for _, r := range records {
		n := max(r.number, 0)
		ok = ok && (!seen[n] || r.layer != "" && (r.standard || r.number >= 0)) && r.title == records[0].title
		low, high, seen[n] = min(low, n), max(high, n), true
	}
	return low, high, ok
}

// renumber numbers each layer's records from zero in their order, and returns the most in a layer.
func renumber(records []*record) (count int) {
	next := map[string]int{}
	for _, r := range records {
		r.number = next[r.layer]
		next[r.layer]++
		count = max(count, next[r.layer])
	}
	return count
}

// add makes count shots of the records that are numbered from first on. The first shot is
// the given frame of the timeline.
func (t *timeline) add(records []*record, first, count, frame int) ([]*shot, error) {
	if len(t.shots)+count > maxCels {
		return nil, errTooLong
	}
	shots := make([]*shot, count)
	for i := range shots {
		shots[i] = &shot{frame: frame + i}
	}
	for _, r := range records {
		s := shots[max(r.number, 0)-first]
		s.parts = append(s.parts, r)
	}
	like := records[0]
	for _, s := range shots {
		if len(s.parts) > 0 {
			like = s.parts[0]
		}
		s.like, s.duration = like, like.duration // that of an empty frame is lost
	}
	t.shots = append(t.shots, shots...)
	return shots, nil
}

// addUntagged makes an animation of each run of names that differ only in a number.
func (t *timeline) addUntagged(records []*record, timed bool) error {
	family := func(r *record) string {
		if !timed && r.number < 0 { // a still picture
			return "\x00\x00" + r.name
		}
		return r.title + "\x00" + r.tag
	}
	for _, run := range runsBy(records, family) {
		head := run.records[0].label
		shareCenter(run.records)
		low, high, ok := numbered(run.records)
		if !ok || !head.standard {
			if ok { // gaps, as in "icon_16" and "icon_32", are not empty frames
				slices.SortStableFunc(run.records, func(a, b *record) int { return a.number - b.number })
			}
			low, high = 0, renumber(run.records)-1
		}
		frame := low
		if timed && !head.standard {
			frame = len(t.shots)
		}
		shots, err := t.add(run.records, low, high-low+1, frame)
		if err != nil {
			return err
		}
		if name := cmp.Or(head.tag, head.title); name != "" && (timed || head.number >= 0) {
			t.reels = append(t.reels, reel{jsonTag: jsonTag{Name: name}, shots: shots})
		}
		// Some artists keep each animation on a layer of its own, in place of a tag.
		for _, layer := range runsBy(run.records, func(r *record) string { return r.layer }) {
			if from, to, _ := numbered(layer.records); layer.name != "" && head.tag == "" {
				t.reels = append(t.reels, reel{jsonTag{Name: layer.name}, shots[from-low : to-low+1], layer.name})
			}
		}
	}
	return nil
}

// addLists adds PixiJS's animations, in place of any of the same name.
func (t *timeline) addLists(lists map[string][]string) error {
	byName := map[string]*shot{}
	for _, s := range t.shots {
		for _, r := range s.parts {
			byName[r.name] = s
		}
	}
	sequences := map[*shot][]*shot{}
	for _, r := range t.reels {
		for _, s := range r.shots {
			sequences[s] = r.shots
		}
	}
	t.reels = slices.DeleteFunc(t.reels, func(r reel) bool { return len(lists[r.Name]) > 0 })
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		r := reel{jsonTag: jsonTag{Name: name}}
		for _, frame := range lists[name] {
			if byName[frame] == nil {
				return fmt.Errorf("animation %q: %w", name, unknown("frame", byName, frame))
			}
			r.shots = append(r.shots, byName[frame])
		}
		if len(r.shots) == 0 {
			continue
		}
		if all := sequences[r.shots[0]]; isPageOf(all, r.shots) {
			r.shots = all
		}
		t.reels = append(t.reels, r)
	}
	names := namer{"": 1}
	for i := range t.reels {
		t.reels[i].Name = strings.TrimPrefix(names.unique(t.reels[i].Name), " ")
	}
	return nil
}

// isPageOf reports whether some shots are all that one page has of a sequence. In a
// multipack of PixiJS's AssetPack, that is what each file lists of an animation.
func isPageOf(sequence, shots []*shot) bool {
	page := shots[0].like.page
	for _, s := range sequence {
		if s.like.page != page {
			continue
		}
		if len(shots) == 0 || shots[0] != s {
			return false
		}
		shots = shots[1:]
	}
	return len(shots) == 0
}
