//! The rule language, as parts of a JSON Schema.

use serde_json::{Map, Value, json};

use crate::rule::node::{Container, NODE_TYPES, NodeType, common_fields};
use crate::rule::{CHECK_KEYS, COMPARISON_KEYS, KINDS, Key, RULE_KEYS, Shape};

pub(super) fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

pub(super) fn closed_table(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

/// In draft 7, whatever stands beside a `$ref` is ignored.
pub(super) fn described(schema: Value, about: &str) -> Value {
    let mut schema = if schema.get("$ref").is_some() { json!({ "allOf": [schema] }) } else { schema };
    schema["description"] = about.into();
    schema
}

pub(super) fn rule() -> Value {
    let mut rule = table(&[RULE_KEYS], Level::Rule);
    rule["required"] = json!(["check"]);
    rule
}

/// What [`rule`] refers to, apart from `settings`.
pub(super) fn definitions() -> Map<String, Value> {
    let alternative = json!({ "anyOf": [{ "type": "string" }, reference("tests")] });
    let comparison = table(&[COMPARISON_KEYS], Level::Check);
    let test = json!({ "anyOf": [{ "type": ["boolean", "integer", "string", "array"] }, comparison] });
    [
        ("parameter", json!({ "type": "string", "pattern": r"^\{params\.[^}]+\}$" })),
        ("check", check()),
        ("condition", one_or_more(alternative)),
        ("tests", tests()),
        ("test", test),
    ]
    .into_iter()
    .map(|(name, schema)| (name.to_owned(), schema))
    .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Rule,
    /// Here a parameter can stand for any value.
    Check,
}

fn check() -> Value {
    let mut check = table(&[CHECK_KEYS], Level::Check);
    for kind in KINDS {
        check["properties"][kind.name] = described(or_parameter(table(kind.options, Level::Check)), kind.about);
    }
    check
}

/// A table of tests. Which fields it may name depends on the check's node, so it takes those of any.
fn tests() -> Value {
    let mut tests = fields(&NODE_TYPES);
    for container in NODE_TYPES.into_iter().filter(|it| Container::named(it.name()).is_some()) {
        let name = container.name();
        let about = format!("Tests on the fields of the {name} around the node.");
        tests["properties"][name] = described(fields(&[container]), &about);
    }
    let scopes = Container::SCOPES.map(|(name, _)| name);
    tests["properties"]["inside"] =
        described(or_parameter(json!({ "enum": scopes })), "The node lies in one of these.");
    tests["properties"]["outside"] =
        described(or_parameter(json!({ "enum": scopes })), "The node lies in none of these.");
    // A dotted name can be quoted, as in `"section.name"`.
    tests["patternProperties"] = json!({ r"^[a-z]+\.[a-z0-9-]+$": reference("test") });
    tests
}

fn fields(node_types: &[&dyn NodeType]) -> Value {
    let own = node_types.iter().flat_map(|node_type| node_type.fields());
    closed_table(common_fields().chain(own).map(|(name, _)| (name.to_owned(), reference("test"))).collect())
}

fn table(lists: &[&[Key]], level: Level) -> Value {
    let property = |key: &Key| {
        let is_free = matches!(key.shape, Shape::Any | Shape::Text | Shape::Condition | Shape::OneOrMore(Shape::Text));
        let schema = of_shape(key.shape, level);
        let schema = if level == Level::Check && !is_free { or_parameter(schema) } else { schema };
        (key.name.to_owned(), described(schema, key.about))
    };
    closed_table(lists.iter().copied().flatten().map(property).collect())
}

fn of_shape(shape: Shape, level: Level) -> Value {
    match shape {
        Shape::Any => json!({}),
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::Number => json!({ "type": "integer", "minimum": 0 }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Choice(names) => json!({ "enum": names() }),
        Shape::List(element) => json!({ "type": "array", "items": of_shape(*element, level) }),
        Shape::OneOrMore(element) => one_or_more(of_shape(*element, level)),
        Shape::Table(lists) => table(lists, level),
        Shape::Map(value) => json!({ "type": "object", "additionalProperties": of_shape(*value, level) }),
        Shape::Either(shapes) => json!({ "anyOf": shapes.iter().map(|it| of_shape(*it, level)).collect::<Vec<_>>() }),
        Shape::Node => json!({ "enum": NODE_TYPES.iter().map(|node_type| node_type.name()).collect::<Vec<_>>() }),
        Shape::Condition => reference("condition"),
        Shape::Check => reference("check"),
        Shape::Settings => reference("settings"),
    }
}

pub(super) fn one_or_more(element: Value) -> Value {
    json!({ "anyOf": [element, { "type": "array", "items": element }] })
}

fn or_parameter(schema: Value) -> Value {
    json!({ "anyOf": [schema, reference("parameter")] })
}
