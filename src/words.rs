//! The labels that a language pack can replace, each with its entry in `Language.dat`.
//!
//! What the original never said has no entry, and stays English.

use lasertank_shell::words::{Phrase, entry};

pub const OLD_SCORE: Phrase = entry(89, "Old High Score > M:");
pub const MOVES_SHORT: Phrase = entry(90, "M: ");
pub const SHOTS_SHORT: Phrase = entry(91, " S: ");
pub const INITIALS_SHORT: Phrase = entry(92, " I: ");
pub const RECORD_BEATEN: Phrase = entry(93, "Congratulations, a new world record!");
pub const PLAYBACK_LEVEL: Phrase = entry(94, "Playback Level : ");
pub const RECORDED_BY: Phrase = entry(95, "\nRecorded by ");
pub const LEVEL_NOT_FOUND: Phrase = entry(96, "\nis not in the open level file\n< ");
pub const CONTINUE_RECORDING: Phrase = entry(97, "Carry on recording from here?");
pub const PLAY: Phrase = entry(98, "&Play");
pub const PAUSE: Phrase = entry(99, "&Pause");
pub const HINT_TITLE: Phrase = entry(102, "LaserTank Hint");
pub const DIFFICULTY_SUFFIXES: Phrase = entry(104, " - ");
pub const NO_USER_GRAPHICS: Phrase = entry(112, "Game.BMP and Mask.BMP have not been opened yet.");
pub const NO_HINT: Phrase = entry(115, "This level has no hint.");
pub const PRINT_HEADING: Phrase = entry(116, "LaserTank Level #");
pub const IN_PROGRESS_TITLE: Phrase = entry(118, "Game in Progress ...");
pub const IN_PROGRESS: Phrase = entry(
    119,
    "Leaving ends this attempt.\nSave it as a recording first?",
);
pub const SHOW_BEATEN: Phrase = entry(120, "Beat");
pub const SHOW_ALL: Phrase = entry(121, "All");
pub const COMPLETED: Phrase = entry(122, "Completed %d of %d levels");
pub const DIFFICULTY_SET: Phrase = entry(123, "Difficulty Set = ");
pub const DIFFICULTY_LETTERS: Phrase = entry(124, "KEMHD");
pub const RECORDING_TITLE: Phrase = entry(126, "LaserTank *** RECORDING ***");

pub const ABOUT_TITLE: Phrase = entry(131, "About LaserTank");
pub const ABOUT_AUTHOR: Phrase = entry(133, "By Jim Kindley");
pub const VERSION: Phrase = entry(134, "Version");

pub const DEAD_UNDO: Phrase = entry(135, "&Undo Last Move");
pub const DEAD: Phrase = entry(136, "YOU ARE DEAD ! ! !");
pub const DEAD_RESTART: Phrase = entry(137, "&ReStart");

pub const DIFFICULTY_TITLE: Phrase = entry(138, "Game Difficulty");
pub const DIFFICULTY_TOGGLES: Phrase = entry(140, "&");
pub const ALL_DIFFICULTIES: Phrase = entry(145, "&All");
pub const SELECT: Phrase = entry(146, "Select");

pub const GRAPHICS_TITLE: Phrase = entry(147, "Select Graphics Set");
pub const SELECT_ONE: Phrase = entry(148, "Select One");
pub const INTERNAL_GRAPHICS: Phrase = entry(149, "&Internal Graphics");
pub const USER_GRAPHICS: Phrase = entry(150, "&User Graphics");
pub const CLOSE: Phrase = entry(151, "&Close");
pub const AUTHOR: Phrase = entry(152, "Author :");
pub const SET_DESCRIPTION: Phrase = entry(153, "LaserTank Graphic Set Description");
pub const VIEW_OPENING: Phrase = entry(154, "&View Opening Screen");
pub const CHANGE_DIRECTORY: Phrase = entry(155, "Change &Directory");

pub const LEVELS_TITLE: Phrase = entry(156, "Pick Level to Load");
pub const FILTER: Phrase = entry(158, "&Filter");
pub const FILE: Phrase = entry(159, "File:");
pub const LEVELS_COLUMNS: Phrase = entry(161, "Lev# Name Author");
pub const NUMBER_ENTRY: Phrase = entry(162, "or Direct Level Number Entry >>");

pub const FILTER_TITLE: Phrase = entry(166, "Filter Level Data");
pub const SEARCH_TEXT: Phrase = entry(167, "Enter Search String :");
pub const SEARCH_BY: Phrase = entry(168, "Search By");
pub const BY_TITLE: Phrase = entry(169, "&Title");
pub const BY_AUTHOR: Phrase = entry(170, "&Author");
pub const ONLY_UNSOLVED: Phrase = entry(173, "Only &Unsolved Levels");
pub const BY_DIFFICULTY: Phrase = entry(174, "&Filter by Difficulty");
pub const FILTER_TOGGLES: Phrase = entry(175, "&");

pub const RETURN_TO_GAME: Phrase = entry(180, "&Return to Game");
pub const YOU_WON: Phrase = entry(182, "You Won ! ! !");

pub const NEW_SCORE_TITLE: Phrase = entry(188, "! New High Score !");
pub const LEVEL_NUMBER: Phrase = entry(190, "Level Number :");
pub const LEVEL_NAME: Phrase = entry(191, "Level Name :");
pub const MOVES: Phrase = entry(192, "Moves :");
pub const SHOTS: Phrase = entry(193, "Shots :");
pub const INITIALS: Phrase = entry(194, "Initials :");
pub const WORLD_RECORD: Phrase = entry(195, "Global HS :");
pub const NO_DATA: Phrase = entry(196, "- No Data -");

pub const SCORES_TITLE: Phrase = entry(197, "High Scores");
pub const SCORES_COLUMNS: Phrase = entry(200, "Lev# Name Moves Shots Initials");
pub const RECORDS_TITLE: Phrase = entry(201, "Global High Scores");
pub const RECORDS_COLUMNS: Phrase = entry(203, "Lev# Name M S Init M S Init");
pub const GLOBAL: Phrase = entry(204, "Global");
pub const LOCAL: Phrase = entry(205, "Local");

pub const PLAYER_TITLE: Phrase = entry(208, "Recording Game");
pub const PLAYER_PROMPT: Phrase = entry(209, "Please Enter Your Name");

pub const PLAYBACK_TITLE: Phrase = entry(211, "Playback Game");
pub const PLAYBACK_CLOSE: Phrase = entry(212, "&Close");
pub const RESET: Phrase = entry(214, "&Reset");
pub const FAST: Phrase = entry(215, "&Fast");
pub const SLOW: Phrase = entry(216, "&Slow");
pub const SINGLE_STEP: Phrase = entry(217, "S&tep");
pub const STEP: Phrase = entry(218, "Step :");
pub const OF: Phrase = entry(219, "of");
pub const SPEED: Phrase = entry(220, "Speed");
pub const SAVE_RECORDING_TITLE: Phrase = entry(87, "Save Playback File");

pub const PICK_FILE_TITLE: Phrase = entry(85, "Pick LaserTank Level File");
pub const NOT_SAVED: Phrase = entry(103, "The level has changes. Save them?");
pub const EDITOR_SUFFIX: Phrase = entry(109, " - [Editor]");
pub const EDITOR_TITLE: Phrase = entry(110, "LaserTank Editor");
pub const HINT_EDITOR_TITLE: Phrase = entry(163, "Modify Hint");
pub const TUNNEL_TITLE: Phrase = entry(185, "Pick Tunnel ID #");
pub const TUNNEL_PROMPT: Phrase = entry(187, "Enter the ID Number for this Tunnel");
pub const SAVE_LEVEL_TITLE: Phrase = entry(221, "Save LaserTank Level");
pub const SAVE_NUMBER_PROMPT: Phrase = entry(223, "Enter the Level Number to");
pub const SAVE_NUMBER_CAPTION: Phrase = entry(224, "Save :");
pub const SAVE_AS_ADDED: Phrase = entry(225, "= Add");
