package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// renumbersTags matches the versions of Aseprite in which leaving out empty frames moved the tags.
const renumbersTags = `^"1\.(2\.(1[6-9]|2\d|3[0-4])|3-beta([1-9]|1[0-4]))\b`

// tagOf returns the name under which the tag in a record's name is listed, which may
// have the title before it.
func tagOf(r *record, index map[string]int) (name string, listed bool) {
	for _, separator := range separators {
		name = r.title + string(separator) + r.tag
		if _, listed = index[name]; listed {
			return name, true
		}
	}
	_, listed = index[r.tag]
	return r.tag, listed
}

// splitByTag reports whether the records must be found by the tags in their names. If so, it
// has labelled them.
func splitByTag(records []*record, tags []jsonTag, index map[string]int) bool {
	if slices.ContainsFunc(records, func(r *record) bool { _, listed := tagOf(r, index); return r.tag != "" && listed }) {
		return true
	}
	// In a format of the artist's own, a name's tag only counts where the position disagrees.
	found, next, disagree, differ := make([]string, len(records)), map[string]int{}, false, false
	for i, r := range records {
		at := whole(next[r.layer])
		next[r.layer]++
		if _, found[i] = cutWords(r.title, index); found[i] != "" {
			disagree = disagree || at < tags[index[found[i]]].From || at > tags[index[found[i]]].To
		}
		differ = differ || found[i] != found[0]
	}
	if !differ && records[0].standard { // the title just happens to be a tag's name too
		return false
	}
	for i, r := range records {
		r.tag, r.standard = found[i], false
	}
	return disagree
}

// runsByTag groups records by their title and tag. If a file has several tags of one name,
// the next of them begins after another tag, or where a layer's numbers start again.
func runsByTag(records []*record, tags []jsonTag) []run {
	key := func(r *record) string { return r.title + "\x00" + r.tag }
	twins := map[string]int{}
	for _, tag := range tags {
		twins[tag.Name]++
	}
	for _, run := range runsBy(records, key) {
		twins[run.records[0].tag]--
	}
	var previous string
	var reached map[string]int // by layer
	begun := map[string]int{}
	return runsBy(records, func(r *record) string {
		if last, ok := reached[r.layer]; key(r) != previous || ok && r.number <= max(last, 0) {
			previous, reached = key(r), map[string]int{}
			if begun[previous] == 0 || begun[previous] <= twins[r.tag] {
				begun[previous]++
			}
		}
		reached[r.layer] = r.number
		return fmt.Sprint(previous, "\x00", begun[previous])
	})
}

// addSplitTags takes each tag's frames from the records that are named for it.
func (t *timeline) addSplitTags(records []*record, tags []jsonTag, index map[string]int) error {
	base, absolute := MaxFrames, true // the numbers start from 0 or 1 in each tag, or are the timeline's
	for _, r := range records {
		if i, ok := index[r.tag]; ok {
			base = min(base, max(r.number, 0))
			absolute = absolute && whole(r.number) >= tags[i].From && whole(r.number) <= tags[i].To
		}
	}
	unclaimed := map[string][]jsonTag{} // several files can each have a tag of one name
	for _, tag := range tags {
		unclaimed[tag.Name] = append(unclaimed[tag.Name], tag)
	}
	several := slices.ContainsFunc(records, func(r *record) bool { return r.standard && r.title != records[0].title })
	for _, run := range runsByTag(records, tags) {
		head := run.records[0]
		name, _ := tagOf(head, index)
		tag, first := jsonTag{Name: name}, 0
		if left := unclaimed[name]; len(left) > 0 {
			tag, unclaimed[name] = left[0], left[1:]
		}
		if several && name == head.tag {
			tag.Name = head.title + "/" + name
		}
		low, high, ok := numbered(run.records)
		switch {
		case !ok || head.tag == "":
			high = renumber(run.records) - 1
		case head.standard:
		case absolute:
			first = min(int(tag.From), low)
		default:
			first = min(base, low)
		}
		shots, err := t.add(run.records, first, max(high-first, int(tag.To-tag.From))+1, int(tag.From))
		if err != nil {
			return err
		}
		if head.tag != "" {
			t.reels = append(t.reels, reel{jsonTag: tag, shots: shots})
		}
	}
	return nil
}

// addTagged lays out the timeline of each file that was exported, and cuts its tags from that.
func (t *timeline) addTagged(records []*record, tags []jsonTag, movedTags bool) error {
	files := []run{{records: records}}
	if records[0].standard || records[len(records)-1].standard {
		files = runsBy(records, func(r *record) string { return r.title })
	}
	shares, err := shareTags(files, tags)
	if err != nil {
		return err
	}
	for i, file := range files {
		needed := 0
		for _, tag := range shares[i] {
			needed = max(needed, int(tag.To)+1)
		}
		standard := file.records[0].standard
		low, high, ok := numbered(file.records)
		switch {
		case !ok, len(file.records) == 1 && needed == 1, movedTags && len(t.layers) < 2 && needed <= len(file.records) && high >= len(file.records):
			low, high, standard = 0, renumber(file.records)-1, false
		case standard && (low != 1 || high != needed) || high-low+1 < needed:
			low = 0 // the numbers are the timeline's, and do not just start from 1
		}
		count := high - low + 1
		// Empty frames at the end leave no trace, but a tag that has none of its frames is a mistake.
		for _, tag := range shares[i] {
			if int(tag.To) >= count && (!standard || int(tag.From) >= count && len(t.layers) == 0) {
				return fmt.Errorf("tag %q runs from frame %d to %d, but the sheet ends at %d; export all the frames, with Ignore Empty off",
					tag.Name, tag.From, tag.To, count-1)
			}
		}
		shots, err := t.add(file.records, low, max(count, needed), 0)
		if err != nil {
			return err
		}
		if len(files) > 1 {
			t.reels = append(t.reels, reel{jsonTag: jsonTag{Name: file.name}, shots: shots})
		}
		for _, tag := range shares[i] {
			if tag.To < tag.From && movedTags {
				continue // all its frames were empty
			} else if tag.To < tag.From {
				return fmt.Errorf("tag %q runs from frame %d back to %d", tag.Name, tag.From, tag.To)
			}
			t.reels = append(t.reels, reel{jsonTag: tag, shots: shots[tag.From : tag.To+1]})
		}
	}
	return nil
}

// shareTags returns the tags of each file. Aseprite lists them file by file, each file's in
// the order of its timeline, and can put a file's title in their names.
func shareTags(files []run, tags []jsonTag) ([][]jsonTag, error) {
	if len(files) == 1 {
		return [][]jsonTag{tags}, nil
	}
	titles := map[string]int{}
	for i, file := range files {
		titles[file.name] = i
	}
	byName, named := make([][]jsonTag, len(files)), 0
	var byOrder [][]jsonTag
	for i, tag := range tags {
		if rest, title := cutWords(tag.Name, titles); title != "" && rest != "" {
			byName[titles[title]] = append(byName[titles[title]], tag)
			named++
		}
		if i == 0 || cmp.Or(tag.From-tags[i-1].From, tags[i-1].To-tag.To) <= 0 {
			byOrder = append(byOrder, nil)
		}
		if last := len(byOrder) - 1; last < len(files) {
			tag.Name = files[last].name + "/" + tag.Name
			byOrder[last] = append(byOrder[last], tag)
		}
	}
	switch {
	case named == len(tags):
		return byName, nil
	case len(byOrder) == len(files):
		return byOrder, nil
	}
	return nil, errors.New("the sheet is made of several files, and it is not clear whose each tag is; export it with --tagname-format {title}/{tag}")
}
