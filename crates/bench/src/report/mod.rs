//! The reports of a comparison. Each shows the same `standings`.

mod across;
mod cautions;
mod csv;
mod figures;
mod html;
mod standings;
mod summary;
mod tables;
mod worst;
