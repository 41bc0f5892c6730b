package tiled

import (
	"cmp"
	"slices"
	"strings"
)

// reshape rewrites a node read from JSON, and all below it, into the shape that
// XML gives the same content. Before Tiled 1.2, tiles and properties were
// objects keyed by id or name rather than arrays; both forms are understood.
func reshape(n *node) {
	members := n.children
	json := &node{children: members}
	n.children = nil
	add := func(name string, c *node) {
		c.name = name
		reshape(c)
		n.children = append(n.children, c)
	}
	for _, m := range members {
		switch m.name {
		case "layers":
			for _, c := range m.children {
				add(strings.TrimPrefix(c.get("type"), "tile"), c)
			}
		case "tilesets", "objects", "tiles":
			keyed := !m.has(arrayMark)
			for _, c := range m.children {
				if keyed {
					c.attrs = append(c.attrs, attr{"id", c.name})
				}
				add(strings.TrimSuffix(m.name, "s"), c)
			}
		case "tileset", "object", "objectgroup", "tileoffset", "grid":
			add(m.name, m)
		case "propertyTypes":
			n.children = append(n.children, reshapeClasses(m))
		case "animation":
			n.children = append(n.children, renameChildren(m, "frame"))
		case "polygon", "polyline":
			var points strings.Builder
			for _, c := range m.children {
				points.WriteString(c.get("x") + "," + c.get("y") + " ")
			}
			n.children = append(n.children, &node{name: m.name, attrs: []attr{{"points", points.String()}}})
		case "text":
			m.text = []byte(m.get("text"))
			n.children = append(n.children, m)
		}
	}
	if properties := json.child("properties"); properties != nil {
		n.children = append(n.children, reshapeProperties(properties, json.child("propertytypes")))
	}
	types := map[string]*node{}
	for _, c := range json.child("tilepropertytypes").all() {
		types[c.name] = c
	}
	for _, c := range json.child("tileproperties").all() {
		properties := reshapeProperties(c, types[c.name])
		n.children = append(n.children, &node{name: "tile", attrs: []attr{{"id", c.name}}, children: []*node{properties}})
	}

	if n.has("image") {
		n.children = append(n.children, &node{name: "image", attrs: []attr{{"source", n.get("image")}, {"trans", n.get("transparentcolor")}, {"width", n.get("imagewidth")}}})
	}
	switch n.name {
	case "layer":
		chunks := renameChildren(json.child("chunks"), "chunk").all()
		n.children = append(n.children, &node{name: "data", attrs: n.attrs, children: chunks, text: n.text})
	case "object":
		for _, shape := range [...]string{"ellipse", "point", "capsule"} {
			if n.get(shape) == "true" {
				n.children = append(n.children, &node{name: shape})
			}
		}
	}
	if n.name != "object" && n.name != "tile" {
		// Elsewhere type tells the kind of node, and is not a class.
		n.attrs = slices.DeleteFunc(slices.Clone(n.attrs), func(a attr) bool { return a.name == "type" })
	}
}

func renameChildren(n *node, name string) *node {
	for _, c := range n.all() {
		c.name = name
	}
	return n
}

// reshapeProperties takes an array of properties, or an object whose members
// are properties and whose types, if known, are the members of types.
func reshapeProperties(n, types *node) *node {
	known := map[string]string{}
	for _, c := range types.all() {
		known[c.name] = c.get("value")
	}
	out := &node{name: "properties"}
	for _, c := range n.children {
		if n.has(arrayMark) {
			out.children = append(out.children, describedProperty("property", c))
		} else {
			out.children = append(out.children, reshapeValue("property", c.name, known[c.name], c))
		}
	}
	return out
}

// describedProperty takes an object with the members name, type and value.
func describedProperty(element string, n *node) *node {
	out := reshapeValue(element, n.child("name").get("value"), n.child("type").get("value"), n.child("value"))
	if custom := cmp.Or(n.child("propertytype"), n.child("propertyType")); custom != nil { // a project has the second
		out.attrs = append(out.attrs, attr{"propertytype", custom.get("value")})
	}
	return out
}

func reshapeValue(element, name, kind string, value *node) *node {
	out := &node{name: element}
	implied := value.get("type")
	switch {
	case value.has(arrayMark):
		implied = "list"
		for _, c := range value.children {
			out.children = append(out.children, describedProperty("item", c))
		}
	case value != nil && implied == "":
		implied = "class"
		out.children = []*node{reshapeProperties(value, nil)}
	}
	if kind == "" {
		kind = implied
	}
	out.attrs = []attr{{"name", name}, {"type", kind}, {"value", value.get("value")}}
	return out
}
