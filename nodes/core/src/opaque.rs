use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::PortType;

/// A value that only one family of nodes looks into, such as a material. Cloning shares it.
#[derive(Clone)]
pub struct Opaque {
    port_type: PortType,
    /// `None` on a port that nothing is wired to.
    content: Option<Arc<dyn Any + Send + Sync>>,
    bytes: usize,
}

impl Opaque {
    /// `bytes` is the memory that it keeps alive, for the cache's budget.
    pub fn new<T: Any + Send + Sync>(port_type: PortType, content: T, bytes: usize) -> Self {
        Self { port_type, content: Some(Arc::new(content)), bytes }
    }

    pub(crate) fn blank(port_type: PortType) -> Self {
        Self { port_type, content: None, bytes: 0 }
    }

    pub fn port_type(&self) -> PortType {
        self.port_type
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// `None` if it is blank, or holds another type.
    pub fn content<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.content.clone()?.downcast().ok()
    }
}

/// Equal only to its own clones.
impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        let address = |opaque: &Self| opaque.content.as_ref().map(|content| Arc::as_ptr(content).addr());
        self.port_type == other.port_type && address(self) == address(other)
    }
}

impl fmt::Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}", self.port_type)
    }
}
