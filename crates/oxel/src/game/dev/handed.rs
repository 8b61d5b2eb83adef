//! Carries the value that a scene was handed from one program to the next, if it is of a type that both know.

use std::any::{Any, type_name};
use std::rc::Rc;

use glam::Vec2;
use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use crate::game::scenes::Handed;

struct Codec {
    type_name: &'static str,
    encode: fn(&dyn Any) -> Option<String>,
    decode: fn(&str) -> Option<Rc<dyn Any>>,
}

pub(super) fn to_json((value, name): &Handed) -> oxel_live::Handed {
    oxel_live::Handed { type_name: (*name).to_owned(), json: codec_of(name).and_then(|codec| (codec.encode)(&**value)) }
}

pub(super) fn from_json(handed: &oxel_live::Handed) -> Option<Handed> {
    let codec = codec_of(&handed.type_name)?;
    Some(((codec.decode)(handed.json.as_ref()?)?, codec.type_name))
}

fn codec_of(name: &str) -> Option<Codec> {
    macro_rules! codecs {
        ($($type:ty),*) => { [$(codec::<$type>(), codec::<Option<$type>>(), codec::<Vec<$type>>()),*] };
    }
    let words = Codec {
        type_name: type_name::<&str>(),
        encode: encode::<&str>,
        decode: |json| Some(Rc::new(&*serde_json::from_str::<String>(json).ok()?.leak())),
    };
    let plain = codecs!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64, String, Vec2);
    plain.into_iter().chain([words]).find(|codec| codec.type_name == name)
}

fn codec<T: Serialize + DeserializeOwned + 'static>() -> Codec {
    let decode = |json: &str| Some(Rc::new(serde_json::from_str::<T>(json).ok()?) as Rc<dyn Any>);
    Codec { type_name: type_name::<T>(), encode: encode::<T>, decode }
}

fn encode<T: Serialize + 'static>(value: &dyn Any) -> Option<String> {
    serde_json::to_string(value.downcast_ref::<T>()?).ok()
}
