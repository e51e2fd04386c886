//! Sections as JSON. A cell `x` that is compared with a paper also has `x_paper` and `x_verdict`.

use serde_json::{Map, Value, json};

use super::{Block, Row, Section};

/// An object with a list of rows for each table.
pub fn section(section: &Section) -> Value {
    let mut object = Map::from_iter([("title".into(), json!(section.title))]);
    for block in &section.blocks {
        let (key, items) = match block {
            Block::Note(note) => ("notes", vec![json!(note)]),
            Block::Table(table) => (table.id, table.rows.iter().map(row).collect()),
            Block::Heat(heat) => {
                (heat.id, vec![json!({"title": heat.title, "values": heat.values})])
            }
            // These draw what a table already holds.
            Block::Curves(_) | Block::Diagram(_) => continue,
        };
        if let Value::Array(list) = object.entry(key).or_insert(json!([])) {
            list.extend(items);
        }
    }
    object.into()
}

fn row(row: &Row) -> Value {
    let mut object = Map::new();
    for cell in &row.0 {
        object.insert(cell.key.clone(), cell.value.clone());
        if let (Some(paper), Some(verdict)) = (&cell.paper, cell.verdict) {
            object.insert(format!("{}_paper", cell.key), paper.clone());
            object.insert(format!("{}_verdict", cell.key), verdict.describe().0.into());
        }
    }
    object.into()
}
