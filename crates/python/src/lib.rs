//! The native half of the Python package. It moves rows between Python and the Rust crates, and
//! `ninefold/__init__.py` gives them their shapes and names.

mod curating;
mod explaining;
mod input;
mod notation;
mod output;
mod pool;
mod solving;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(error: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule(gil_used = true)]
mod _native {
    use ninefold_core::{Grade, Named, Status};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::curating::{canon, dedupe, generate, rate, shuffle};
    #[pymodule_export]
    use crate::explaining::{explain, make_to_order, rate_human};
    #[pymodule_export]
    use crate::notation::Notation;
    #[pymodule_export]
    use crate::solving::{count, solve, verify};

    fn names<T: Named>() -> Vec<&'static str> {
        T::ALL.iter().map(|value| value.name()).collect()
    }

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("STATUSES", names::<Status>())?;
        module.add("TECHNIQUES", names::<ninefold_explain::Technique>())?;
        module.add("GRADES", names::<Grade>())
    }
}
