//! A level that uses nothing new plays exactly as in the original.

use lasertank_workshop::level::Level;
use lasertank_workshop::rules::Workshop;

lasertank_corpus::conformance_tests!(|level| Workshop::start(&Level::from_classic(level)));
