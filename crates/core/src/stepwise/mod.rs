//! The solvers that place one digit at a time. A new one implements [`walk::DepthFirst`].

pub(crate) mod classic;
pub(crate) mod dfs;
pub(crate) mod dlx;
pub(crate) mod walk;
