//! The JSON Schemas of the configuration and of a rule file.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

use super::assert_fresh;
use crate::rule::node::{Container, NODE_TYPES, NodeType, common_fields};
use crate::rule::{CHECK_KEYS, COMPARISON_KEYS, KINDS, Key, NamedConditions, RULE_KEYS, RuleDefinition, Shape};
use crate::settings::{CUSTOM_GROUP, LEVELS, Layer, RuleRegistry, preset_names};
use crate::shell::config::keys::{OverrideKeys, ProjectKeys};
use crate::text::toml::{TomlValue, ValueKind};

type Properties = Map<String, Value>;

/// The keys of a struct, with each one's comment as its description.
fn properties_of<T: JsonSchema>() -> Properties {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let schema = settings.with_transform(RecursiveTransform(for_toml)).into_generator().into_root_schema_for::<T>();
    schema.get("properties").and_then(Value::as_object).unwrap().clone()
}

/// TOML has no null, and a Rust default is not always what an absent key means.
fn for_toml(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.remove("default");
    for (key, null) in [("type", json!("null")), ("enum", Value::Null)] {
        if let Some(Value::Array(members)) = schema.get_mut(key) {
            members.retain(|member| *member != null);
            if let ("type", [only]) = (key, members.as_slice()) {
                schema[key] = only.clone();
            }
        }
    }
}

/// Says what is in a key that its struct leaves to be read by hand.
fn fill_in(properties: &mut Properties, key: &str, schema: Value) {
    properties[key] = described(schema, properties[key]["description"].as_str().unwrap());
}

fn layer() -> Properties {
    let mut layer = properties_of::<Layer>();
    fill_in(&mut layer, "preset", json!({ "enum": preset_names().collect::<Vec<_>>() }));
    fill_in(&mut layer, "rules", reference("rules"));
    fill_in(&mut layer, "conditions", conditions());
    layer
}

fn conditions() -> Value {
    let built_in = NamedConditions::built_in().unwrap();
    let known = built_in.iter().map(|it| (it.name.clone(), described(reference("named-condition"), &it.about)));
    json!({ "type": "object", "properties": Properties::from_iter(known), "additionalProperties": reference("named-condition") })
}

fn named_condition() -> Value {
    let tests = |about| described(one_or_more(reference("tests")), about);
    closed_table(Properties::from_iter([
        ("about".into(), json!({ "type": "string", "description": "What the condition means." })),
        ("when".into(), tests("Defines the condition, or replaces it.")),
        ("extend".into(), tests("More cases in which it holds.")),
    ]))
}

fn rules(registry: &RuleRegistry) -> Value {
    let any_rule = json!({ "anyOf": [reference("level"), { "type": "object" }] });
    let mut properties =
        Properties::from_iter([(CUSTOM_GROUP.into(), described(any_rule.clone(), "All your own rules."))]);
    for rule in registry.rules() {
        let group = described(reference("level-only"), &format!("All the rules of the group `{}`.", rule.group));
        properties.extend([(rule.group.clone(), group), (rule.name.clone(), described(setting(rule), &rule.summary))]);
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": any_rule })
}

fn setting(rule: &RuleDefinition) -> Value {
    let parameters = rule.parameters();
    if parameters.is_empty() {
        return reference("level-only");
    }
    level_or_table(
        parameters.iter().map(|it| (it.name.clone(), described(typed_like(&it.default), &it.about))).collect(),
    )
}

fn level_or_table(mut parameters: Properties) -> Value {
    parameters.insert("severity".into(), reference("level"));
    json!({ "anyOf": [reference("level"), closed_table(parameters)] })
}

fn typed_like(default: &TomlValue) -> Value {
    json!({ "type": match default.kind {
        ValueKind::String(_) => "string",
        ValueKind::Integer(_) => "integer",
        ValueKind::Bool(_) => "boolean",
        ValueKind::List(_) => "array",
        ValueKind::Table(_) => "object",
        ValueKind::Other(_) => "number",
    }})
}

/// A layer with more keys. Its own keys are spelt out once, under `settings`.
fn layer_with(mut properties: Properties) -> Value {
    properties.extend(layer().keys().map(|key| (key.clone(), reference(&format!("settings/properties/{key}")))));
    closed_table(properties)
}

fn config(registry: &RuleRegistry) -> Value {
    let (mut overriding, mut rule) = (layer_with(properties_of::<OverrideKeys>()), rule());
    overriding["required"] = json!(["paths"]);
    rule["required"] = json!(["name", "check"]);
    let mut properties = properties_of::<ProjectKeys>();
    fill_in(&mut properties, "rule", json!({ "type": "array", "items": rule }));
    fill_in(&mut properties, "override", json!({ "type": "array", "items": overriding }));
    let mut config = layer_with(properties);

    // A name under `[rules]` that is not built in is a mistake, unless the project has rules of its own.
    let names: Vec<_> = rules(registry)["properties"].as_object().unwrap().keys().cloned().collect();
    config["if"] = json!({ "anyOf": [{ "required": ["rule"] }, { "required": ["rule-folders"] }] });
    config["else"] = json!({ "properties": { "rules": { "propertyNames": { "enum": names } } } });
    config
}

fn document(title: &str, mut schema: Value, registry: &RuleRegistry) -> String {
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    schema["definitions"] = definitions().into();
    for (name, definition) in [
        ("settings", closed_table(layer())),
        ("rules", rules(registry)),
        ("level", json!({ "enum": LEVELS.map(|(name, _)| name) })),
        ("level-only", level_or_table(Properties::new())),
        ("named-condition", named_condition()),
    ] {
        schema["definitions"][name] = definition;
    }
    written(&schema, 0) + "\n"
}

/// JSON with each short value on one line, which halves the file and makes a new key one line of a diff.
fn written(value: &Value, depth: usize) -> String {
    let (compact, indentation) = (value.to_string(), "  ".repeat(depth));
    let lines = |members: Vec<String>| {
        format!("\n  {indentation}{}\n{indentation}", members.join(&format!(",\n  {indentation}")))
    };
    match value {
        Value::Array(values) if compact.len() > 200 => {
            format!("[{}]", lines(values.iter().map(|value| written(value, depth + 1)).collect()))
        }
        Value::Object(pairs) if compact.len() > 200 => {
            let pair = |(key, value): (&String, &Value)| format!("{}: {}", json!(key), written(value, depth + 1));
            format!("{{{}}}", lines(pairs.iter().map(pair).collect()))
        }
        _ => compact,
    }
}

#[test]
fn the_schemas_are_up_to_date() {
    let registry = RuleRegistry::new(None, Vec::new()).unwrap();
    assert_fresh([
        ("schemas/config.json".into(), document("changelint configuration", config(&registry), &registry)),
        ("schemas/rule.json".into(), document("changelint rule", rule(), &registry)),
    ]);
}

pub(super) fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn closed_table(properties: Map<String, Value>) -> Value {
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
