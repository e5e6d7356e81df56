//! The store's tests, on a database in memory.

mod archives;
mod arranging;
mod backups;
mod catalogue;
mod corpus;
mod damage;
mod duplicates;
mod failures;
mod games;
mod imports;
mod linked;
mod memory;
mod model;
mod new_records;
mod properties;
mod recordings;
mod samples;
mod scale;
mod scores;
mod solutions;
mod tabs;
mod transfer;
mod version_1;
mod workshop;
