//! Storage in a browser's `localStorage`. All games of one origin share that, so each has a prefix.

use std::io;
use std::path::Path;
use std::sync::Arc;

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use super::files::Storage;

#[wasm_bindgen(module = "/src/storage/browser.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    fn write(key: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn remove(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = keysAfter)]
    fn keys_after(prefix: &str) -> Result<Vec<String>, JsValue>;
}

struct Prefix(String);

/// The storage of the game of this plain name.
pub fn storage_of_game(name: &str) -> io::Result<Arc<dyn Storage>> {
    let storage = Prefix(format!("oxel/{name}/"));
    // Where the player blocks site data, every use fails.
    storage.names()?;
    Ok(Arc::new(storage))
}

/// A browser has no folders.
pub fn storage_in(_: &Path) -> io::Result<Arc<dyn Storage>> {
    Err(io::Error::other("a browser has no folders, so call `save_dir` only natively"))
}

impl Storage for Prefix {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(read(&(self.0.clone() + name)).map_err(refused)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write(&(self.0.clone() + name), &String::from_utf8_lossy(bytes)).map_err(refused)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        remove(&(self.0.clone() + name)).map_err(refused)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        keys_after(&self.0).map_err(refused)
    }
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser's storage is full, or blocked for this page")
}
