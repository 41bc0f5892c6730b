package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Variant is a set of build tags that a project is built and tested with.
type Variant struct {
	Name string
	Tags string // separated by commas
	// Omits says that the tags remove features from a release, as the tag omit_metrics
	// removes files under !omit_metrics. Otherwise they add features.
	Omits bool
}

// Standard returns the variants that every project has: release, dev, telemetry
// and dev-telemetry, in that order.
func Standard() []Variant {
	return []Variant{
		{Name: "release"},
		{Name: "dev", Tags: "hosanna_dev"},
		{Name: "telemetry", Tags: "hosanna_telemetry"},
		{Name: "dev-telemetry", Tags: "hosanna_dev,hosanna_telemetry"},
	}
}

// List returns the variant's tags one by one.
func (v Variant) List() []string { return splitList(v.Tags) }

func splitList(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

// Variants returns the standard variants, release first, and then the project's own.
func (p *Project) Variants() []Variant { return append(Standard(), p.Config.Variants...) }

// Variant returns the variant that has a name.
func (p *Project) Variant(name string) (Variant, error) {
	var names []string
	for _, v := range p.Variants() {
		if v.Name == name {
			return v, nil
		}
		names = append(names, v.Name)
	}
	return Variant{}, fmt.Errorf("there is no variant %q; the project has %s", name, strings.Join(names, ", "))
}

// Tags returns the value of the go command's -tags flag for a variant: its own
// tags, the project's, and any more.
func (p *Project) Tags(v Variant, more ...string) string {
	return strings.Join(slices.Concat(v.List(), p.Config.Tags, more), ",")
}

var (
	validTag     = regexp.MustCompile(`^[\pL\pN_.]+$`)
	validVariant = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)
)

func (p *Project) checkVariants() error {
	tags := slices.Concat(p.Config.Tags, p.Config.LintTags)
	all := p.Variants()
	for i, v := range all {
		if !validVariant.MatchString(v.Name) {
			return fmt.Errorf("a variant is named %q; use letters, digits, - and _, since it names a directory", v.Name)
		}
		if slices.ContainsFunc(all[:i], func(earlier Variant) bool { return strings.EqualFold(earlier.Name, v.Name) }) {
			return fmt.Errorf("two variants are named %s", v.Name)
		}
		if i > 0 && len(v.List()) == 0 {
			return fmt.Errorf("the variant %s has no tags, so it is the release", v.Name)
		}
		for _, tag := range v.List() {
			if slices.Contains(p.Config.Tags, tag) {
				return fmt.Errorf("Config.Tags has %s, which would make the release a %s build", tag, v.Name)
			}
			tags = append(tags, tag)
		}
	}
	if i := slices.IndexFunc(tags, func(tag string) bool { return !validTag.MatchString(tag) }); i >= 0 {
		return fmt.Errorf("%q is no build tag; use letters, digits, _ and . alone", tags[i])
	}
	return nil
}
