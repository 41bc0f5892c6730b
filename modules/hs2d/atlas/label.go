package atlas

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// label is what the name of a frame tells. Aseprite's JSON says in no other way which
// file, layer, tag and place in the timeline a frame comes from. Its standard name is
// "title (layer) #tag number.extension", with only the parts that are needed.
type label struct {
	title, layer, tag string
	number            int  // -1 for none
	standard          bool // the number is Aseprite's {frame}
}

const separators = " _-/:.#(|,;"

// withoutExtension leaves "walk.001" and "hero.run" as they are. Aseprite ends a name with
// a bare dot if the sprite has never been saved.
func withoutExtension(name string) string {
	extension := path.Ext(name)
	switch strings.ToLower(extension) {
	case ".", ".ase", ".aseprite", ".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".tga", ".tif", ".tiff", ".psd", ".svg":
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// cutNumber takes the frame's number off the end of a name.
func cutNumber(name string) (rest string, number int) {
	bracketed := strings.TrimSuffix(name, ")") // as in "walk (2)"
	rest = strings.TrimRight(bracketed, "0123456789")
	number, err := strconv.Atoi(bracketed[len(rest):])
	if err != nil || number >= MaxFrames || bracketed != name && !strings.HasSuffix(rest, "(") {
		return name, -1
	}
	return rest, number
}

// readLabels labels the records. Names of tags and layers are only looked for in a timeline.
func readLabels(records []*record, timeline bool, listed []jsonTag, tags, layers map[string]int) {
	seen := map[string]bool{}
	for _, r := range records {
		name := withoutExtension(r.name)
		rest, number := cutNumber(name)
		r.label = label{title: strings.TrimRight(rest, separators), number: number}
		if timeline && name != r.name {
			r.readStandard(name, endsInTag(name, seen[name], listed, tags))
			seen[name] = true
		}
	}
	if !timeline || slices.ContainsFunc(records, func(r *record) bool { return r.layer != "" }) {
		return
	}
	// In a format of the artist's own, the layers are split if every name has one, and they differ.
	found, differ := make([]label, len(records)), false
	for i, r := range records {
		found[i] = r.label
		found[i].title, found[i].layer = cutWords(r.title, layers)
		if _, isTag := tags[found[i].layer]; isTag || found[i].layer == "" {
			return
		}
		differ = differ || found[i].layer != found[0].layer
	}
	for i, r := range records {
		if differ {
			r.label = found[i]
		}
	}
}

// endsInTag reports whether a name ends in a tag, with no number of a frame after that.
// "h #cut 2" is a frame of the tag "cut" if that has one, unless the name comes again.
func endsInTag(name string, again bool, listed []jsonTag, index map[string]int) bool {
	_, tag := cutTag(name)
	shorter, number := cutNumber(tag)
	if i, ok := index[strings.TrimSuffix(shorter, " ")]; ok && !again && number >= 0 && whole(number) <= listed[i].To-listed[i].From {
		return false
	}
	_, ok := index[tag]
	return ok && tag != ""
}

// readStandard reads a name that may be in Aseprite's standard format.
func (l *label) readStandard(name string, unnumbered bool) {
	rest, number := cutNumber(name)
	if unnumbered || !strings.HasSuffix(rest, " ") {
		rest, number = name, -1 // an export of one frame has no number
	}
	rest, tag := cutTag(strings.TrimSuffix(rest, " "))
	layer := ""
	if open := openingBracket(rest); open > 0 && rest[open-1] == ' ' {
		rest, layer = rest[:open-1], rest[open+1:len(rest)-1]
	}
	if number >= 0 || tag != "" || layer != "" {
		*l = label{title: rest, layer: layer, tag: tag, number: number, standard: true}
	}
}

// cutTag cuts a name at the first " #" that is not within a layer's brackets.
func cutTag(name string) (rest, tag string) {
	for i, depth, lastClose := 0, 0, strings.LastIndexByte(name, ')'); i < len(name); i++ {
		switch {
		case name[i] == '(':
			depth++
		case name[i] == ')':
			depth--
		case strings.HasPrefix(name[i:], " #") && (depth <= 0 || lastClose < i):
			return name[:i], name[i+2:]
		}
	}
	return name, ""
}

// openingBracket returns the index of the bracket that the last byte of s closes, or -1.
func openingBracket(s string) int {
	for i, depth := len(s)-1, 0; i >= 0; i-- {
		switch s[i] {
		case ')':
			depth++
		case '(':
			depth--
		}
		if depth <= 0 {
			if i == len(s)-1 {
				break
			}
			return i
		}
	}
	return -1
}

// cutWords takes the longest run of whole words that is one of names out of s, or the last
// of several.
func cutWords(s string, names map[string]int) (rest, found string) {
	const mostWords = 16
	starts, ends := []int{0}, []int{len(s)}
	for i, c := range s {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && len(starts) < mostWords {
			starts, ends = append(starts, i+len(string(c))), append(ends, i)
		}
	}
	rest = s
	for _, start := range starts {
		for _, end := range ends {
			if end > start && end-start >= len(found) {
				if _, ok := names[s[start:end]]; ok {
					rest, found = strings.Trim(strings.ReplaceAll(s[:start]+s[end:], "()", ""), separators), s[start:end]
				}
			}
		}
	}
	return rest, found
}

// namer tells apart things that share a name: the second "Loop" is "Loop (2)".
type namer map[string]int

func (n namer) unique(name string) string {
	for n[name]++; n[name] > 1; n[name]++ {
		name = fmt.Sprintf("%s (%d)", name, n[name])
	}
	return name
}
