package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
)

// Project is the name of a .tiled-project file, where Tiled keeps custom classes.
// The empty name is no project.
type Project string

// Load is like the function [Load], but also reads the project from fsys and applies the
// defaults of its classes. The map and each layer, object, tileset and tile get the
// members of their class as properties, unless they set those themselves. A class property
// gets the members that it does not set.
func (p Project) Load(fsys fs.FS, name string) (*Map, error) {
	if fsys == nil {
		return nil, fmt.Errorf("tiled: %s: the file system is nil", name)
	}
	m, _, err := load(confined{fsys}, name, p)
	return m, err
}

// LoadFile is like the function [LoadFile], with the project's classes applied as by
// [Project.Load]. The project's name is also a path of the operating system.
func (p Project) LoadFile(path string) (*Map, error) {
	m, _, err := load(disk{}, filepath.ToSlash(path), Project(filepath.ToSlash(string(p))))
	return m, err
}

// project holds classes by their names. A nil project has none.
type project struct {
	file    document
	classes map[string]*class
}

type class struct {
	*node
	members  map[string]*node
	defaults Properties
	begun    bool // to work out the defaults
	done     bool
}

func (d document) readProject(root *node) (*project, error) {
	list := root.child("classes")
	if list == nil {
		return nil, errors.New("propertyTypes is missing; it must be a project of Tiled 1.8 or later")
	}
	p := &project{d, map[string]*class{}}
	for _, n := range list.children {
		c := &class{node: n, members: map[string]*node{}}
		for _, member := range n.child("properties").all() {
			c.members[member.get("name")] = member
		}
		p.classes[n.get("name")] = c
	}
	d.project = p
	for _, n := range list.children {
		if _, err := p.defaults(p.class(n.get("name"))); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *project) class(name string) *class {
	if p == nil || name == "" {
		return nil
	}
	return p.classes[name]
}

// defaults returns the members of a class, which may be nil.
func (p *project) defaults(c *class) (_ Properties, err error) {
	switch {
	case c == nil:
		return nil, nil
	case c.done:
		return c.defaults, nil
	case c.begun:
		return nil, fmt.Errorf("class %q contains itself", c.get("name"))
	}
	c.begun = true
	p.file.chain++
	if err = checkDepth(p.file.chain); err == nil {
		c.defaults, err = p.file.properties(c.node)
	}
	p.file.chain--
	if c.done = true; err != nil {
		return nil, fmt.Errorf("class %q: %w", c.get("name"), err)
	}
	return c.defaults, nil
}

// classValue reads the members that n states, over the defaults of its class.
func (d document) classValue(n *node) (Properties, error) {
	c := d.project.class(n.get("propertytype"))
	if c == nil {
		return d.properties(n)
	}
	// JSON gives a member's value alone, which does not tell its class, or a file from a string.
	for _, member := range n.child("properties").all() {
		declared := c.members[member.get("name")]
		if declared.get("type") == "file" && member.get("type") == "string" {
			member.attrs = slices.Insert(member.attrs, 0, attr{"type", "file"})
		}
		member.attrs = append(member.attrs, attr{"propertytype", declared.get("propertytype")})
	}
	own, err := d.properties(n)
	defaults, errClass := d.project.defaults(c)
	if err = cmp.Or(err, errClass); err != nil {
		return nil, err
	}
	return d.inherit(defaults, own)
}

// applyClasses comes last, since an object inherits only what its tile itself states.
func (d document) applyClasses(m *Map) (err error) {
	if d.project == nil {
		return nil
	}
	apply := func(use, name string, to *Properties) {
		if c := d.project.class(name); c != nil && err == nil && (c.child("uses") == nil || c.child("uses").child(use) != nil) {
			*to, err = d.inherit(c.defaults, *to)
		}
	}
	apply("map", m.Class, &m.Properties)
	for _, l := range m.Layers {
		apply("layer", l.Class, &l.Properties)
	}
	for o := range m.Objects() {
		apply("object", o.Class, &o.Properties)
	}
	tilesets := map[*Tileset]bool{}
	for _, ref := range m.Tilesets {
		tilesets[ref.Tileset] = true
	}
	for _, s := range d.tilesets { // a template may have one that the map lacks
		tilesets[s] = true
	}
	for s := range tilesets {
		apply("tileset", s.Class, &s.Properties)
		for t := range s.Tiles() {
			apply("tile", t.Class, &t.Properties)
			for _, o := range t.Shapes {
				apply("object", o.Class, &o.Properties)
			}
		}
	}
	return err
}

// reshapeClasses keeps the classes among a project's property types, and drops its enums.
func reshapeClasses(types *node) *node {
	out := &node{name: "classes"}
	for _, t := range types.children {
		members := t.child("members")
		if t.child("type").get("value") != "class" || members == nil {
			continue
		}
		c := &node{attrs: []attr{{"name", t.child("name").get("value")}}, children: []*node{reshapeProperties(members, nil)}}
		if uses := t.child("useAs"); uses != nil {
			uses.name, c.children = "uses", append(c.children, uses)
			for _, use := range uses.children {
				use.name = use.get("value")
			}
		}
		out.children = append(out.children, c)
	}
	return out
}
