use senrin_core::NodeType;

pub fn nodes() -> Vec<NodeType> {
    vec![]
}
