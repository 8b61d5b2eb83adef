//! A game for Windows.

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION, VS_PRODUCT_NAME,
    VS_PRODUCT_VERSION,
};
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};

use super::bundle::Bundle;
use super::game::Game;
use super::icon::Icon;
use super::licences;
use crate::report::Outcome;

const ICON_SIDES: [u32; 5] = [256, 64, 48, 32, 16];

/// A version resource counts its bytes in 16 bits.
const MAX_TITLE_LETTERS: usize = 256;

pub fn bundle(game: Game) -> Outcome<Bundle> {
    let program = dressed(&game).map_err(|cause| format!("the program cannot be given its icon and title: {cause}"))?;
    let advice = "It is not signed, so Windows asks players once whether to run it.".to_owned();
    let mut bundle = Bundle { zip_folder: format!("{}/", game.name), advice, ..Bundle::default() };
    bundle.add_program(format!("{}.exe", game.name), program)?;
    bundle.add(licences::FILE_NAME, game.licences)?;
    bundle.add_all("", game.assets)?;
    Ok(bundle)
}

/// The program with its icon and its title, and without a console.
fn dressed(game: &Game) -> Outcome<Vec<u8>> {
    let mut program = Image::parse(&game.program[..])?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico(&game.icon)?)?;
    resources.set_version_info(&version_info(game))?;
    program.set_resource_directory(resources)?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let mut dressed = program.data().to_vec();
    shift_symbols(&mut dressed, game.program.len()).ok_or("its header is cut short")?;
    Ok(dressed)
}

/// MinGW keeps the names for backtraces at the end of the file. editpe moves them, and leaves the pointer to them.
fn shift_symbols(program: &mut [u8], old_length: usize) -> Option<()> {
    const HEADER_POINTER: usize = 0x3c;
    const SYMBOLS_POINTER: usize = 12;
    let shift = (program.len() as u32).wrapping_sub(old_length as u32);
    let header = u32::from_le_bytes(*program.get(HEADER_POINTER..)?.first_chunk()?) as usize;
    let pointer = program.get_mut(header + SYMBOLS_POINTER..)?.first_chunk_mut()?;
    if *pointer != [0; 4] {
        *pointer = u32::from_le_bytes(*pointer).wrapping_add(shift).to_le_bytes();
    }
    Some(())
}

fn version_info(game: &Game) -> VersionInfo {
    let [major, minor, patch] =
        [game.version.major, game.version.minor, game.version.patch].map(|part| part.min(0xffff) as u32);
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    let title: String = game.title.chars().take(MAX_TITLE_LETTERS).collect();
    let strings = [
        (VS_FILE_DESCRIPTION, title.clone()),
        (VS_PRODUCT_NAME, title),
        (VS_PRODUCT_VERSION, game.version.to_string()),
    ];
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04x}{CODE_PAGE_ID_EN_US:04x}"),
            strings: strings.into_iter().map(|(name, text)| (name.to_owned(), text)).collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
    }
}

/// An .ico file: a header, an entry for each PNG, and then those.
fn ico(icon: &Icon) -> Outcome<Vec<u8>> {
    let (mut file, mut pictures) = (vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0], Vec::new());
    for side in ICON_SIDES {
        let (png, offset) = (icon.png(side)?, 6 + 16 * ICON_SIDES.len() + pictures.len());
        // A side of 256 is written as 0. It has one plane, of 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([png.len(), offset].map(|number| (number as u32).to_le_bytes()).as_flattened());
        pictures.extend(png);
    }
    Ok([file, pictures].concat())
}
